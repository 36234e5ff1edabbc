savin_library(network SOURCES *.c USES common $<TARGET_NAME_IF_EXISTS:schema> PkgConfig::xxhash)
