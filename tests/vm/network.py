"""A guest's cables into a lab, and the office on its management port."""

import socket
import threading

from scapy.layers.dhcp import BOOTP, DHCP

GATEWAY, LEASE = "203.0.113.1", "203.0.113.10"


def plug_nic(wiring, segment, model, mac):
    """Returns QEMU's options for a NIC on the segment."""
    wiring.ip(f"tuntap add dev {segment} mode tap",
              f"link set dev {segment} mtu 9000 master {wiring.bridge(segment)} up")
    return ["-netdev", f"tap,id={segment},ifname={segment},script=no,downscript=no",
            "-device", f"{model},netdev={segment},mac={mac},romfile="]


def serve_dhcp(server):
    replies = {1: "offer", 3: "ack"}  # to a discover and to a request
    while data := server.recv(2048):
        request = BOOTP(data)
        kind = dict(o for o in request[DHCP].options if len(o) == 2)["message-type"]
        if kind in replies:
            reply = BOOTP(op=2, xid=request.xid, chaddr=request.chaddr, yiaddr=LEASE) / DHCP(
                options=[("message-type", replies[kind]), ("server_id", GATEWAY),
                         ("subnet_mask", "255.255.255.0"), ("router", GATEWAY),
                         ("lease_time", 86400), "end"])
            server.sendto(bytes(reply), ("203.0.113.255", 68))


def office_gateway(lab):
    """The gateway of fxp0. QEMU's own DHCP server gives no default route when it is restricted."""
    host = lab.host("office", "office", [f"{GATEWAY}/24"])
    server = host.socket(kind=socket.SOCK_DGRAM)
    server.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
    server.bind(("", 67))
    threading.Thread(target=serve_dhcp, args=[server], daemon=True).start()
    return host
