savin_library(appliance SOURCES *.c */*.c EXCEPT main.c USES mgmtd)
savin_program(savin-appliance SOURCES main.c USES appliance)
