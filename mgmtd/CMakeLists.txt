savin_library(system SOURCES system/*.c USES network)
savin_program(savin-privd SOURCES priv/*.c USES common)

# All of the daemon but its operational calls. `savin check` and the tests link it too.
savin_library(mgmtd SOURCES commit/*.c edit/*.c rpc/*.c store/*.c
              USES schema system logging fwdd_compile routing PkgConfig::sqlite)

if(TARGET commands)
  savin_program(savin-mgmtd SOURCES main.c op/*.c USES mgmtd commands PkgConfig::mnl m)
endif()

foreach(program check convert)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${program}/main.c)
    savin_program(savin-${program} SOURCES ${program}/*.c USES mgmtd)
  endif()
endforeach()
