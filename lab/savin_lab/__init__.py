"""Routers and Linux hosts in fresh network namespaces, with no way out."""

from .host import Host
from .lab import Lab
from .namespace import Namespace
from .router import Router
from .topology import Topology
from .waiting import LabError, wait_for

__all__ = ["Host", "Lab", "LabError", "Namespace", "Router", "Topology", "wait_for"]
