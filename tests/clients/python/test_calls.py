import asyncio
import functools
import gc
import inspect
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy
import pytest
from conftest import PATIENCE, make_slow, until, with_ball

import weft


def test_each_method_of_the_server_has_a_typed_one(room):
    for method in room.rpc.discover()["methods"]:
        for owner in room, room.batch():
            typed = functools.reduce(getattr, method["name"].split("."), owner)
            assert typed.__module__ == "weft.commands"
            names = [name.rstrip("_") for name in inspect.signature(typed).parameters]
            assert names == [param["name"] for param in method["params"]]


def test_a_ball_falls(room):
    assert room.world.step(ticks=60) == {"tick": 60}
    assert room.call("object.get", {"id": 1})["now"]["velocity"] == pytest.approx([0, -10], abs=1e-3)


def test_params_take_keywords_and_numpy(room):
    rope = room.spawn(kind="rope", from_=numpy.array([1.0, 5.0]), to=(2, 5), points=numpy.int64(7))
    state = room.object.get(id=rope["id"])
    assert (state["from"], len(state["positions"])) == ([1, 5], 7)


def test_what_is_no_json_is_not_sent(room):
    with pytest.raises(ValueError):
        room.world.set(gravity=float("nan"))
    with pytest.raises(TypeError, match="set cannot be sent"):
        room.spawn(kind="ball", at={1, 2})
    assert room.world.get()["settings"]["gravity"] == 10


@pytest.mark.parametrize(
    "method, params, error, code, words",
    [
        ("world.stop", None, weft.UnknownMethod, -32601, "world.stop"),
        ("world.step", {"ticks": 1.5}, weft.InvalidParams, -32602, "ticks"),
        ("object.get", {"id": 99}, weft.NotFound, -32001, "99"),
        ("room.get_keys", None, weft.Forbidden, -32002, "host"),
        ("spawn", {"kind": "ball", "id": 1, "at": [0, 1]}, weft.AlreadyExists, -32005, "1"),
        ("person.set", {"name": "\ud800"}, weft.ParseError, -32700, "surrogate"),
        (7, None, weft.InvalidRequest, -32600, "string"),
        ("formula.check", {"formula": "x" * 200_000}, weft.OverLimit, -32003, "too large"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_errors(room, method, params, error, code, words):
    with pytest.raises(error, match=words) as caught:
        room.call(method, params)
    for each in caught.value, pickle.loads(pickle.dumps(caught.value)):
        assert (each.code, each.message) == (code, str(caught.value))
    # A message that is too large costs the socket.
    until(lambda: room.reconnections == (error is weft.OverLimit))
    assert room.ping() == {}


def test_a_batch_gives_results_in_order(room):
    impulse = [4, 0]
    with room.batch() as batch:
        batch.object.push(id=1, impulse=impulse)
        impulse[0] = 100
        batch.call("world.step", {"ticks": 30})
        ball = batch.object.get(id=1)
        with pytest.raises(weft.WeftError, match="not sent"):
            ball.result()
    assert batch.results == [{}, {"tick": 30}, ball.result()]
    assert ball.result()["now"]["at"][0] == pytest.approx(1, abs=1e-3)
    assert batch.send() == []
    batch.world.step()
    assert batch.send() == [{"tick": 31}]


def test_a_refusal_keeps_the_rest_of_a_batch(room):
    with pytest.raises(weft.BatchError, match="1 of 3 .* object.get at index 1: .*99") as caught:
        with room.batch() as batch:
            batch.world.step()
            missing = batch.object.get(id=99)
            last = batch.world.step()
    assert caught.value.results == [{"tick": 1}, caught.value.errors[1], {"tick": 2}]
    assert last.result() == {"tick": 2}
    with pytest.raises(weft.NotFound):
        missing.result()


def test_a_block_that_raises_sends_nothing(room):
    with pytest.raises(ZeroDivisionError), room.batch() as batch:
        batch.world.step()
        batch.world.step(ticks=1 // 0)
    assert room.world.get()["tick"] == 0


def test_threads_get_their_own_answers_among_refusals_without_an_id(room):
    def work(number):
        if number % 4 == 0:
            with pytest.raises(weft.OverLimit, match=f"has {101 + number} requests"), room.batch() as batch:
                for _ in range(101 + number):
                    batch.ping()
        elif number % 4 == 1:
            assert room.object.push(id=1, impulse=[0, 0]) == {}
        else:
            assert room.object.set(id=1, name=str(number))["name"] == str(number)

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(work, range(200)))


def test_inside_a_running_event_loop(server):
    async def cell():
        with weft.Room(server.new_url()) as room:
            return with_ball(room).world.step(ticks=3)

    assert asyncio.run(cell()) == {"tick": 3}


def test_a_reply_of_many_megabytes(room):
    room.world.set(gravity=0.001, substeps=1, sleep=False)
    result = room.world.step(ticks=20_000, record=[{"quantity": "vy", "id": 1}] * 32, format="csv")
    assert len(result["csv"]) > 4_000_000
    assert result["csv"].count("\n") == 20_001


def test_a_timeout_ends_a_step(room):
    make_slow(room)
    with pytest.raises(weft.CallTimeout, match="world.step"):
        room.call("world.step", {"ticks": 36_000}, timeout=0.2)
    assert room.world.get()["tick"] < 36_000


def test_ctrl_c_ends_a_step(room, connect):
    make_slow(room)
    other = connect(room.url)

    def interrupt():
        until(lambda: other.world.get()["tick"] > 0)
        os.kill(os.getpid(), signal.SIGINT)

    with pytest.raises(KeyboardInterrupt):
        threading.Thread(target=interrupt).start()
        with room.batch() as batch:
            batch.world.step(ticks=36_000)
            batch.world.step(ticks=36_000)
    tick = room.world.get()["tick"]
    assert 0 < tick < 36_000
    assert room.world.step() == {"tick": tick + 1}


def test_an_idle_room_stays_connected(own_server, connect):
    room = connect(own_server.url)
    time.sleep(4)
    assert (room.ping(), room.reconnections) == ({}, 0)


def test_a_closed_room_raises(room):
    room.close()
    room.close()
    with pytest.raises(weft.RoomClosed):
        room.ping()


def test_a_dropped_room_disconnects(room):
    other = weft.Room(room.url)
    assert len(other.room.get()["people"]) == 2
    del other
    gc.collect()
    until(lambda: len(room.room.get()["people"]) == 1)


def run_script(script, url):
    command = [sys.executable, "-W", "default::DeprecationWarning", "-c", script, url]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode == 0
    return done


def test_a_script_that_does_not_close_exits_and_needs_no_numpy(server):
    script = """
import sys, weft
room = weft.Room(sys.argv[1])
room.subscribe(quantities=[{"quantity": "energy"}]).listen(len)
weft.Columns.of(room.world.step(record=[{"quantity": "energy"}]))
print({"numpy", "pandas"} & set(sys.modules))
"""
    done = run_script(script, server.new_url())
    assert (done.stdout, done.stderr) == ("set()\n", "")


def test_a_forked_room_raises(server):
    script = """
import os, sys, weft
room = weft.Room(sys.argv[1])
if os.fork() == 0:
    try:
        room.ping()
    except weft.RoomClosed as error:
        print(error, flush=True)
    os._exit(0)
os.wait()
print(room.ping())
"""
    assert run_script(script, server.new_url()).stdout.endswith("make one in each process\n{}\n")
