savin_tests(unit USES common)
