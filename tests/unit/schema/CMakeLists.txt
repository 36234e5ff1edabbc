add_library(schema_test_helpers STATIC EXCLUDE_FROM_ALL helpers.c random_edits.c)
target_link_libraries(schema_test_helpers PUBLIC schema PkgConfig::check)
savin_tests(unit USES schema_test_helpers)
