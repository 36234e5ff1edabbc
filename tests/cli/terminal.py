"""The CLI on a real pseudo-terminal."""

import os
import threading

import pexpect

PROMPT = r"\r\nroot@[\w-]+[>#] "
CTRL_A, CTRL_C, CTRL_D, CTRL_E, CTRL_K, CTRL_R, CTRL_U, CTRL_W = (
    chr(ord(letter) & 0x1F) for letter in "ACDEKRUW")
UP = "\x1b[A"


class Terminal(pexpect.spawn):
    def __init__(self, router, columns=200, kind="vt100"):
        super().__init__("savin", ["cli", "--dir", str(router.dir)], encoding="utf-8", timeout=60,
                         dimensions=(24, columns), env={**os.environ, "TERM": kind})
        self.delaybeforesend = None
        self.prompt()

    def prompt(self):
        """Waits for the next prompt, and returns the text before it."""
        self.expect(PROMPT)
        return self.before.replace("\r", "")

    def run(self, *lines):
        """Returns what the last line printed."""
        for line in lines:
            self.send(f"{line}\r")
            output = self.prompt().partition("\n")[2]
        return output

    def type(self, keys, shown):
        """Sends keys that end in one which acts, and waits for its effect."""
        self.send(keys)
        self.expect_exact(shown)
        return self.before.replace("\r", "")

    def paste(self, text, last_output):
        """Sends text at full speed while reading the echo, and returns that."""
        writer = threading.Thread(target=self.send, args=(text,), daemon=True)
        writer.start()
        self.expect_exact(last_output, timeout=300, searchwindowsize=4000)
        writer.join()
        echo = self.before
        self.prompt()
        return echo
