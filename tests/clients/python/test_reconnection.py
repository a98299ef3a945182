import signal
from concurrent.futures import ThreadPoolExecutor

import pytest
from conftest import PATIENCE, make_slow, until, with_ball

import weft


def test_a_restart_keeps_the_key_and_the_subscriptions(own_server, connect, caplog):
    url = own_server.new_url()
    keys = with_ball(owner := connect(url)).room.fork(to="private", access="private")
    owner.close()
    room = connect(f"{own_server.url}/r/private", keys["edit_key"], reconnect_timeout=PATIENCE)
    heights = room.subscribe(quantities=[{"quantity": "y", "id": 1}])
    spawns = room.subscribe(events="spawn")
    room.world.step()
    own_server.stop()
    until(lambda: heights.gaps == 1)
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(room.world.step)
        own_server.start()
        assert waiting.result() == {"tick": 2}
    assert heights.drain()["tick"] == [1, 2]
    assert room.spawn(kind="ball", at=[2, 2])["id"] == spawns.get(PATIENCE)["id"]
    assert (room.reconnections, heights.gaps) == (1, 1)
    assert "the server is restarting" in caplog.text


def test_keys_that_the_script_replaced(own_server, connect):
    url = own_server.new_url()
    room = connect(url, connect(url).room.create(access="private")["host_key"])
    room.room.replace_keys()
    own_server.stop()
    own_server.start()
    until(lambda: room.reconnections == 1)
    assert room.room.get()["you"]["role"] == "host"


def test_a_key_that_has_ended_closes_the_room(own_server, connect):
    host = connect(own_server.new_url())
    guest = connect(host.url, host.room.create(access="watch")["edit_key"])
    spawns = guest.subscribe(events="spawn")
    host.room.replace_keys()
    own_server.stop()
    own_server.start()
    with pytest.raises(weft.Forbidden):
        spawns.get(PATIENCE)
    with pytest.raises(weft.Forbidden):
        guest.ping()


def test_a_call_whose_outcome_is_unknown_is_not_sent_again(own_server, connect):
    room = with_ball(connect(own_server.new_url()))
    other = connect(room.url)
    make_slow(room)
    batch = room.batch()
    batch.world.step(ticks=36_000)
    batch.spawn(kind="ball", id=77, at=[5, 5])
    with ThreadPoolExecutor() as pool:
        sent = pool.submit(batch.send)
        until(lambda: other.world.get()["tick"] > 0)
        own_server.stop(signal.SIGKILL)
        with pytest.raises(weft.OutcomeUnknown, match="a batch of 2 calls"):
            sent.result()
    own_server.start()
    assert [each["id"] for each in room.world.get()["objects"]] == [1, 2]


def test_a_call_that_gave_up_waiting_is_never_sent(own_server, connect):
    room = with_ball(connect(own_server.new_url(), reconnect_timeout=0.3))
    spawns = room.subscribe(events="spawn")
    own_server.stop()
    until(lambda: spawns.gaps == 1)
    with pytest.raises(weft.ConnectionFailed, match="world.step was not sent: cannot connect"):
        room.world.step()
    with pytest.raises(weft.CallTimeout):
        room.call("world.step", timeout=0.01)
    own_server.start()
    until(lambda: room.reconnections == 1)
    assert room.world.get()["tick"] == 0


def test_a_deleted_room_is_not_made_again(server, connect):
    host = connect(server.new_url())
    host.room.create(access="open")
    guest = connect(host.url)
    spawns = {room: room.subscribe(events="spawn") for room in (host, guest)}
    assert host.room.delete() == {}
    for room in host, guest:
        with pytest.raises(weft.RoomDeleted):
            spawns[room].get(PATIENCE)
        with pytest.raises(weft.RoomDeleted):
            room.world.get()


def test_someone_removed_stays_away(server, connect):
    host = connect(server.new_url())
    host.room.create(access="open")
    guest = connect(host.url)
    spawns = guest.subscribe(events="spawn")
    host.room.kick(person=guest.room.get()["you"]["person"])
    with pytest.raises(weft.RoomClosed, match="removed"):
        spawns.get(PATIENCE)
