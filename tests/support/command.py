"""Run the command line, and Python programs, as a user would."""

import io
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from unittest import mock

from pybridge import cli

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


def spawned(*arguments, **settings):
    return run([*PYBRIDGE, *arguments], **settings)


def pybridge(*arguments, stdin="", cwd=None, **variables):
    """As `spawned`, but in this process, which saves starting Python and Prolog."""
    if variables:
        return spawned(*arguments, stdin=stdin, cwd=cwd, **variables)
    words = ["pybridge", *map(str, arguments)]
    out, err, before = io.StringIO(), io.StringIO(), os.getcwd()
    with (
        tempfile.TemporaryFile("w+", encoding="utf-8") as typed,
        mock.patch.multiple(sys, argv=words, stdin=typed, stdout=out, stderr=err),
    ):
        typed.write(stdin)
        typed.seek(0)
        os.chdir(cwd or before)
        try:
            status = cli._run()
        finally:
            os.chdir(before)
    return subprocess.CompletedProcess(words, status, out.getvalue(), err.getvalue())


def python(program, **settings):
    return run([sys.executable, "-c", program], **settings)
