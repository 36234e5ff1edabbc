savin_tests(unit USES network)
