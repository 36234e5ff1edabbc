savin_library(common SOURCES *.c USES PkgConfig::glib PkgConfig::jansson PkgConfig::mnl PkgConfig::xml)
target_compile_definitions(common PUBLIC SAVIN_VERSION="${PROJECT_VERSION}")
