import signal
import subprocess
from urllib.parse import urlsplit

import pytest
from support.command import PYBRIDGE, environment
from support.user import DESKTOP, PHONE, User


class Server:
    """`pybridge play`, on a free port that it keeps if it is started again."""

    def __init__(self, *arguments):
        self.port = 0
        self.start(*arguments)

    def start(self, *arguments):
        self.process = subprocess.Popen(
            [*PYBRIDGE, "play", *arguments, "--no-browser", f"--port={self.port}"],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            env=environment(),
        )
        self.address = self.process.stdout.readline().strip()
        assert self.address, self.process.stderr.read()
        self.port = urlsplit(self.address).port

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.process.communicate(timeout=60)[1]


@pytest.fixture(scope="session")
def server():
    started = Server()
    yield started
    assert "Traceback" not in started.stop()


@pytest.fixture(params=[DESKTOP, PHONE], ids=["mouse", "touch"])
def user(request, page, server):
    return User(page, server.address, request.param)
