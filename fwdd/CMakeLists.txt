# What both the compiler and the forwarder know of rules.
savin_library(fwdd_rules SOURCES match/*.c snapshot/screen.c USES common PkgConfig::xxhash)

# What mgmtd links to turn a configuration into a plan. It knows nothing of DPDK.
savin_library(fwdd_compile SOURCES compile/*.c USES fwdd_rules network)

# The forwarder but for its main function, which the in-process tests link too.
savin_library(fwdd SOURCES *.c */*.c EXCEPT main.c offline/main.c
              compile/*.c match/*.c snapshot/screen.c
              USES fwdd_rules PkgConfig::dpdk PkgConfig::mnl PkgConfig::pcap PkgConfig::xxhash)
target_compile_definitions(fwdd PUBLIC ALLOW_EXPERIMENTAL_API)

savin_program(savin-fwdd SOURCES main.c USES fwdd)
savin_program(savin-explain SOURCES offline/main.c USES fwdd)

# Only the forwarder itself is optimised as a whole: each test would take as long to link.
if(NOT CMAKE_C_FLAGS MATCHES sanitize)
  target_compile_options(fwdd PRIVATE -O3 -mprfchw -fno-tree-slp-vectorize -fno-semantic-interposition)
  foreach(library fwdd fwdd_rules)
    target_compile_options(${library} PRIVATE -flto -ffat-lto-objects)
  endforeach()
  target_link_options(fwdd_rules INTERFACE
                      $<IF:$<STREQUAL:$<TARGET_PROPERTY:NAME>,savin-fwdd>,-flto=auto,-fno-lto>)
endif()
