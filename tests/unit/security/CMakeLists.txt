savin_library(security_helpers SOURCES helpers.c USES fwdd fwdd_compile PkgConfig::check)
set_target_properties(security_helpers PROPERTIES EXCLUDE_FROM_ALL ON)
savin_tests(unit USES security_helpers)
