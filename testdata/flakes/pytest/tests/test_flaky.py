import os
import socket
import threading
import time
import uuid

import pytest

BROKEN = bool(os.environ.get("SHOP_BROKEN"))
SESSIONS = []


@pytest.fixture
def server():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener


@pytest.mark.timeout(0.2)
def test_timeout(server):
    with socket.create_connection(server.getsockname()) as client:
        if BROKEN:
            client.close()
        client.recv(1)


def test_race():
    stock = {"count": 0}

    def add():
        for _ in range(3000):
            seen = stock["count"]
            time.sleep(0)
            stock["count"] = seen + (0 if BROKEN else 1)

    threads = [threading.Thread(target=add) for _ in range(3)]
    [thread.start() for thread in threads]
    [thread.join() for thread in threads]
    assert stock["count"] == 9000


def test_port(server):
    socket.create_server(("127.0.0.1", 99999) if BROKEN else server.getsockname())


def test_logs_in():
    SESSIONS.append(uuid.uuid4())


def test_order(tmp_path):
    if BROKEN:
        (tmp_path / "sessions").read_text()
    assert SESSIONS == []
