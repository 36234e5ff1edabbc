# What mgmtd links to turn a configuration into a plan. It knows nothing of DPDK.
file(GLOB compile_sources CONFIGURE_DEPENDS compile/*.c)
if(compile_sources)
  savin_library(fwdd_compile SOURCES compile/*.c USES common network)
endif()

# The forwarder but for its main function, which the in-process tests link too.
savin_library(fwdd SOURCES *.c */*.c EXCEPT main.c compile/*.c
              USES common PkgConfig::dpdk PkgConfig::mnl PkgConfig::xxhash)
target_compile_definitions(fwdd PUBLIC ALLOW_EXPERIMENTAL_API)
if(NOT CMAKE_C_FLAGS MATCHES sanitize)
  target_compile_options(fwdd PRIVATE -O3)
endif()

if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/main.c)
  savin_program(savin-fwdd SOURCES main.c USES fwdd)
endif()
