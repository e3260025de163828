"""Headless Chromium, driven through its DevTools pipe."""

import contextlib
import json
import os
import select
import shutil
import subprocess

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--remote-debugging-pipe",
    *(["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []),
]


class Tab:
    """One page. `events` collects what the browser reports unasked."""

    def __init__(self, commands, replies):
        self._commands, self._replies = commands, replies
        self._unread, self._count, self._session = b"", 0, {}
        self.events = []
        target = self.send("Target.createTarget", url="about:blank")
        self._session = self.send("Target.attachToTarget", **target, flatten=True)
        for domain in ("Page", "Runtime", "Network"):
            self.send(f"{domain}.enable")

    def send(self, method, **params):
        self._count += 1
        command = {"id": self._count, "method": method, "params": params}
        self._commands.write(json.dumps(command | self._session).encode() + b"\0")
        self._commands.flush()
        while (message := self._receive()).get("id") != self._count:
            self.events.append(message)
        assert "error" not in message, message
        return message["result"]

    def _receive(self):
        while b"\0" not in self._unread:
            assert select.select([self._replies], [], [], 60)[0], "Chromium is silent"
            more = os.read(self._replies.fileno(), 1 << 16)
            assert more, "Chromium has ended"
            self._unread += more
        message, self._unread = self._unread.split(b"\0", 1)
        return json.loads(message)

    def open(self, path, width=1100, height=760):
        self.send(
            "Emulation.setDeviceMetricsOverride",
            width=width,
            height=height,
            deviceScaleFactor=1,
            mobile=width < 500,
        )
        self.events.clear()
        self.send("Page.navigate", url=path.as_uri())
        while not self.reported("Page.loadEventFired"):
            self.events.append(self._receive())

    def reported(self, method):
        return [e["params"] for e in self.events if e.get("method") == method]

    def value(self, script):
        reply = self.send("Runtime.evaluate", expression=script, returnByValue=True)
        assert "exceptionDetails" not in reply, reply
        return reply["result"].get("value")

    def box(self, selector):
        found = f"document.querySelector({selector!r})"
        return self.value(f"{found}.getBoundingClientRect().toJSON()")

    def click(self, selector):
        box = self.box(selector)
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        for kind in ("mousePressed", "mouseReleased"):
            self.send(
                "Input.dispatchMouseEvent",
                type=kind,
                x=x,
                y=y,
                button="left",
                clickCount=1,
            )

    def press(self, key):
        code = {"End": 35, "Home": 36, "ArrowLeft": 37, "ArrowRight": 39}[key]
        for kind in ("keyDown", "keyUp"):
            self.send(
                "Input.dispatchKeyEvent", type=kind, key=key, windowsVirtualKeyCode=code
            )


@contextlib.contextmanager
def open_tab(profile):
    """A tab in a new browser that keeps its files in the folder `profile`."""
    # Chromium listens on descriptor 3 and answers on 4.
    shell = ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh"]
    words = [*shell, CHROMIUM, *FLAGS, f"--user-data-dir={profile}"]
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as run:
        try:
            yield Tab(run.stdin, run.stdout)
        finally:
            run.terminate()
