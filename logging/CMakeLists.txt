savin_library(logging SOURCES *.c USES network)
savin_program(savin-logd SOURCES logd/*.c USES common)
