savin_tests(unit USES routing)
