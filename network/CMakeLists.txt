savin_library(network SOURCES *.c USES schema PkgConfig::xxhash)
