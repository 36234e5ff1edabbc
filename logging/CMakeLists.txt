savin_library(logging SOURCES *.c USES network)
savin_library(log_client SOURCES client/*.c USES common)
savin_program(savin-logd SOURCES logd/*.c USES log_client)
savin_program(savin-capture SOURCES capture/*.c USES log_client)
