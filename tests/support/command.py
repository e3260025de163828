"""Run the command line, and Python programs, as a user would."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PYBRIDGE = [sys.executable, "-m", "pybridge"]


def environment(**changes):
    return {**os.environ, "PYTHONPATH": str(ROOT), **changes}


def run(words, *, stdin="", cwd=None, **variables):
    return subprocess.run(
        [str(word) for word in words],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        cwd=cwd,
        env=environment(**variables),
        timeout=120,
    )


def pybridge(*arguments, **settings):
    return run([*PYBRIDGE, *arguments], **settings)


def python(program, **settings):
    return run([sys.executable, "-c", program], **settings)
