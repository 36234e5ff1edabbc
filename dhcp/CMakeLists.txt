savin_library(dhcp SOURCES *.c USES network)
savin_program(savin-lease SOURCES lease/*.c USES common)
savin_program(savin-dnsmasq SOURCES dnsmasq/*.c USES log_client)
