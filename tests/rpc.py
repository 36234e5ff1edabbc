"""A client of a router's management socket, for what the CLI cannot send."""

import os
import socket
from xml.etree import ElementTree
from xml.sax.saxutils import escape

DELIMITER = b"]]>]]>"


def errors(reply):
    return [error.findtext("error-message") for error in reply.iter("rpc-error")
            if error.findtext("error-severity") == "error"]


class Session:
    def __init__(self, router, uid=0):
        self.socket = socket.socket(socket.AF_UNIX)
        self.socket.settimeout(120)
        self._received = b""
        # The path may be too long for an address, and closed to this uid.
        path = os.open(router.dir / "run/mgmtd.sock", os.O_PATH)
        os.seteuid(uid)
        try:
            self.socket.connect(f"/proc/self/fd/{path}")
        finally:
            os.seteuid(0)
            os.close(path)
        self.hello = self.receive()

    def send(self, *messages):
        self.socket.sendall(b"".join(message.encode() + DELIMITER for message in messages))

    def receive(self):
        while DELIMITER not in self._received:
            data = self.socket.recv(1 << 20)
            if not data:
                raise ConnectionError("mgmtd closed the session")
            self._received += data
        message, _, self._received = self._received.partition(DELIMITER)
        return ElementTree.fromstring(message)

    def try_call(self, call):
        self.send(f"<rpc>{call}</rpc>")
        return self.receive()

    def call(self, call):
        reply = self.try_call(call)
        assert not errors(reply)
        return reply

    def load(self, *lines):
        text = escape("\n".join(lines))
        return self.call(f"<load-configuration><configuration-set>{text}</configuration-set>"
                         "</load-configuration>")

    def committed(self):
        reply = self.call('<get-configuration database="committed" format="set"/>')
        return reply.findtext("configuration-set")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.socket.close()
