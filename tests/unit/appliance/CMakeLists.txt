savin_tests(unit USES appliance)
