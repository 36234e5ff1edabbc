# The Linux backend, which the daemon and its root helper share.
if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/system/backend.c)
  savin_library(system SOURCES system/*.c USES network)
endif()

if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/priv/main.c)
  savin_program(savin-privd SOURCES priv/*.c USES common)
endif()

if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/convert/main.c)
  savin_program(savin-convert SOURCES convert/*.c USES schema)
endif()
