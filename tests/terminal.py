"""The real program in a real pty, and what a terminal would show of it."""

import contextlib
import fcntl
import os
import re
import select
import signal
import struct
import subprocess
import sys
import termios
import time
from pathlib import Path

import pyte

PROGRAM = str(Path(sys.executable).with_name("nightfray"))
# Keyboard-protocol switches and mode queries, which pyte would print.
_NOT_EMULATED = re.compile(rb"\x1b\[(?:[<>=][0-9]*u|\?[0-9]+\$p)")
_USUAL = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": "C.UTF-8"}
_UNSET = ("NO_COLOR", "COLUMNS", "LINES", "LC_ALL", "LC_CTYPE")
# Not a measure of speed: only how long to wait before a test gives up.
PATIENCE = 30


class Terminal:
    def __init__(self, *command, size=(80, 24), **environment):
        self.screen = pyte.Screen(*size)
        self.received = bytearray()
        self._stream = pyte.ByteStream(self.screen)
        self.fd, child = os.openpty()
        self.resize(*size)
        inherited = {name: value for name, value in os.environ.items() if name not in _UNSET}
        self.process = subprocess.Popen(
            [str(word) for word in command],
            env=inherited | _USUAL | environment,
            pass_fds=[child],
            preexec_fn=lambda: os.login_tty(child),
        )
        os.close(child)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        self.hang_up()

    def hang_up(self):
        if self.fd is not None:
            os.close(self.fd)
            self.fd = None

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        fcntl.ioctl(self.fd, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def type(self, keys):
        """All in one burst."""
        os.write(self.fd, keys if isinstance(keys, bytes) else keys.encode())

    def receive(self, wait):
        """The bytes that come within so long, not yet shown; empty if none do."""
        with contextlib.suppress(OSError):
            if select.select([self.fd], [], [], wait)[0]:
                return os.read(self.fd, 1 << 16)
        return b""

    def show(self, data):
        self.received += data
        self._stream.feed(_NOT_EMULATED.sub(b"", data))

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def until(self, holds):
        deadline = time.monotonic() + PATIENCE
        while not holds():
            assert time.monotonic() < deadline, f"gave up waiting at:\n{self.text}"
            self.show(self.receive(0.05))
        return self

    def wait_for(self, text):
        return self.until(lambda: text in self.text)

    def wait_for_exit(self):
        self.until(lambda: self.process.poll() is not None)
        while data := self.receive(0):
            self.show(data)
        return self.process.returncode
