savin_library(rig SOURCES *.c EXCEPT test_*.c USES security_helpers)
set_target_properties(rig PROPERTIES EXCLUDE_FROM_ALL ON)
savin_tests(rig USES rig)
