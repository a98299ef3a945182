import itertools
import os
import re
import signal
import subprocess
import time

import pytest

import weft

# Only a guard against a hang.
PATIENCE = 60


class Server:
    """The real server on loopback. It comes back on the same port, with the same rooms."""

    def __init__(self, folder, *flags):
        self.command = [os.environ["WEFT_PROGRAM"], "--data-dir", str(folder), *flags]
        self.port = 0
        self.names = (f"room-{number}" for number in itertools.count())
        self.start()

    def start(self):
        self.process = subprocess.Popen([*self.command, "--port", str(self.port)], stdout=subprocess.PIPE)
        self.url = re.search(r"listening on (\S+)", self.process.stdout.readline().decode())[1]
        self.port = int(self.url.rpartition(":")[2])

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        self.process.communicate(timeout=PATIENCE)

    def new_url(self):
        return f"{self.url}/r/{next(self.names)}/"


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("data"), "--max-batch", "100", "--max-message-bytes", "100000")
    yield server
    server.stop()


@pytest.fixture
def own_server(tmp_path):
    """One that the test may stop, and that closes a socket after two silent seconds."""
    server = Server(tmp_path, "--connection-idle", "2")
    yield server
    if server.process.returncode is None:
        server.stop(signal.SIGKILL)


@pytest.fixture
def connect():
    rooms = []

    def connect(url, key=None, **options):
        rooms.append(weft.Room(url, key, **{"timeout": PATIENCE, **options}))
        return rooms[-1]

    yield connect
    for room in rooms:
        room.close()


@pytest.fixture
def room(server, connect):
    return with_ball(connect(server.new_url()))


def with_ball(room):
    """Pauses an empty world without damping, in which ball 1 is about to fall from a height of 8 m."""
    room.scene.load(name="empty", paused=True)
    room.world.set(damping=1, gravity=10)
    room.spawn(kind="ball", id=1, at=[0, 8], mass=2)
    return room


def make_slow(room):
    """The longest step then takes many minutes."""
    room.world.set(sleep=False, substeps=64)
    room.spawn(kind="cloth", from_=[-3, 8], to=[3, 3], columns=60, rows=60)


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)
