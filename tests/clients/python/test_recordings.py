import math
import queue

import numpy
import pandas
import pytest
from conftest import PATIENCE, until

import weft
from weft.columns import distinct

HEIGHT = {"quantity": "y", "id": 1}


def test_a_recording_goes_into_numpy_and_pandas(room):
    columns = weft.Columns.of(room.world.step(ticks=60, every=30, record=[HEIGHT, HEIGHT], from_start=True))
    expected = numpy.array([[0, 0, 8, 8], [30, 0.5, 6.75, 6.75], [60, 1, 3, 3]])
    assert numpy.asarray(columns) == pytest.approx(expected, abs=0.01)
    frame = pandas.DataFrame(columns)
    assert list(frame) == ["tick", "time", "y_1", "y_1.1"]
    assert frame.to_numpy() == pytest.approx(expected, abs=0.01)


def test_a_recording_without_rows(room):
    assert numpy.asarray(weft.Columns.of(room.world.step(every=2, record=[HEIGHT]))).shape == (0, 3)
    with pytest.raises(ValueError, match="record"):
        weft.Columns.of(room.world.step())


def test_a_numbered_name_takes_no_other_columns():
    assert distinct(["y", "y", "y.1", "y"]) == ["y", "y.2", "y.1", "y.3"]


def test_rows_are_there_when_the_step_returns_and_null_is_nan(room):
    heights = room.subscribe(quantities=[HEIGHT], from_start=True)
    room.world.step()
    room.object.remove(id=1)
    room.world.step(ticks=2)
    assert heights.get(0) == {"tick": 0, "time": 0, "y_1": 8}
    frame = pandas.DataFrame(heights.drain())
    assert list(frame["tick"]) == [1, 2, 3]
    assert list(numpy.isnan(frame["y_1"])) == [False, True, True]
    room.world.step()
    assert math.isnan(heights.get(0)["y_1"])
    with pytest.raises(weft.CallTimeout):
        heights.get(0.01)


def test_rows_that_overtake_the_reply_to_subscribe(room):
    with room.batch() as batch:
        heights = batch.subscribe(quantities=[HEIGHT], events="spawn")
        batch.world.step(ticks=5)
        batch.spawn(kind="ball", id=2, at=[3, 3])
    assert heights.result().drain()["tick"] == [1, 2, 3, 4, 5]
    assert heights.result().get(PATIENCE)["id"] == 2


def test_each_subscription_gets_its_own_events(room):
    hits, changes = room.subscribe(events="contact"), room.subscribe(events=["spawn", "remove"])
    room.world.step(ticks=100, until="contact")
    room.object.remove(id=1)
    room.close()
    assert [(event["type"], event["side"]) for event in hits] == [("contact", "bottom")]
    assert [(event["type"], event["id"]) for event in changes] == [("remove", 1)]


def test_closing_frees_the_servers_place(room):
    for _ in range(40):
        with room.subscribe(quantities=[HEIGHT]) as heights:
            room.world.step()
        assert [isinstance(row, weft.Row) for row in heights] == [True]
    heights = room.subscribe(quantities=[HEIGHT])
    room.unsubscribe(subscription=heights.id)
    assert list(heights) == []


def test_a_full_buffer_says_what_it_dropped(room, connect):
    small = connect(room.url, buffer=10)
    heights = small.subscribe(quantities=[HEIGHT])
    small.world.step(ticks=100)
    with pytest.raises(weft.Overflow) as caught:
        next(heights)
    assert caught.value.missed == 90
    assert heights.drain()["tick"] == list(range(91, 101))


def test_a_listener_may_call_the_room_and_outlives_its_errors(room):
    seen, errors = [], queue.Queue()
    spawns = room.subscribe(events="spawn")
    spawns.listen(lambda event: seen.append(room.object.get(id=event["id"])["radius"]), errors.put)
    with room.batch() as batch:
        batch.spawn(kind="ball", id=2, at=[3, 3])
        batch.object.remove(id=2)
        batch.spawn(kind="ball", id=3, at=[3, 3], radius=0.5)
    until(lambda: seen)
    assert seen == [0.5]
    assert isinstance(errors.get_nowait(), weft.NotFound)
