savin_tests(unit USES dhcp)
