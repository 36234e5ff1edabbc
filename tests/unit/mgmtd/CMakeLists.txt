add_library(mgmtd_test_box STATIC EXCLUDE_FROM_ALL box.c)
target_link_libraries(mgmtd_test_box PUBLIC mgmtd PkgConfig::check)
savin_tests(unit USES mgmtd_test_box)
