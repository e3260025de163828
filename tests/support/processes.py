"""Watch the worker processes that a test has started."""

import subprocess
import time
from pathlib import Path

PROBES = str(Path(__file__).resolve().parents[1] / "engine" / "probes")


def _ps(field, pid):
    words = ["ps", "-o", f"{field}=", "-p", str(pid)]
    return subprocess.run(words, capture_output=True, text=True).stdout.strip()


def resident_kib(pid):
    return int(_ps("rss", pid))


def has_ended(pid):
    """Waits for the end. A zombie that nobody has collected yet counts as ended."""
    deadline = time.monotonic() + 20
    while _ps("stat", pid)[:1] not in ("", "Z"):
        if time.monotonic() > deadline:
            return False
        time.sleep(0.05)
    return True
