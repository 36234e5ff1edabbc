#!/usr/bin/env python3
"""Describes a port with PyEZ, and keeps the change only if the router still answers.

Usage: ROUTER_PASSWORD=... describe.py HOST USER PORT TEXT
"""

import os
import sys

from jnpr.junos import Device
from jnpr.junos.utils.config import Config
from lxml.builder import E

if len(sys.argv) != 5 or "ROUTER_PASSWORD" not in os.environ:
    sys.exit(__doc__)
host, user, port, text = sys.argv[1:]
router = Device(host, user=user, passwd=os.environ["ROUTER_PASSWORD"])
change = E.interfaces(E.interface(E.name(port), E.description(text)))

with router, Config(router, mode="exclusive") as config:
    config.load(change, format="xml", merge=True)
    if config.diff() is None:
        sys.exit()
    print(config.diff())
    config.commit(confirm=2, comment=f"describe {port}")

with router:
    Config(router).commit()
