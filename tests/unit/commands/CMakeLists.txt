savin_tests(unit USES commands)
