import logging
import socket

import pytest

import weft
from weft.address import parse_address


@pytest.mark.parametrize(
    "url, page",
    [
        ("http://host:8080/r/lab/", "http://host:8080/r/lab/"),
        (" http://host:8080/r/Lab\n", "http://host:8080/r/lab/"),
        ("https://host/r/lab/?embed#key=secret", "https://host/r/lab/"),
        ("ws://host/r/lab/ws", "http://host/r/lab/"),
        ("wss://host/physics/r/lab/ws?client=secret", "https://host/physics/r/lab/"),
        ("http://host/r/lab/rpc", "http://host/r/lab/"),
        ("http://host/r/r/ws", "http://host/r/r/"),
        ("http://host/r/r/lab/", "http://host/r/r/lab/"),
        ("http://[::1]:8080", "http://[::1]:8080/r/main/"),
        ("localhost:8080", "http://localhost:8080/r/main/"),
        ("https://user:secret@host/physics/", "https://host/physics/r/main/"),
    ],
)
def test_forms_of_a_url(url, page):
    address = parse_address(url)
    assert address.page == page
    assert address.socket.replace("user:secret@", "") == f"ws{page[4:]}ws"
    assert "secret" not in repr(address)


@pytest.mark.parametrize("url", ["", "ftp://host/#key=secret", "http:///r/lab/", "http://host:x/#key=secret"])
def test_what_is_no_url(url):
    with pytest.raises(ValueError) as caught:
        weft.Room(url)
    assert "secret" not in str(caught.value)


def test_a_servers_address_means_main(server, connect):
    assert connect(server.url).room.get()["room"] == "main"


def test_keys(server, connect, caplog):
    caplog.set_level(logging.DEBUG)
    url = server.new_url()
    keys = connect(url).room.create(access="private")
    assert connect(f"{url}?embed#key={keys['view_key']}").room.get()["you"]["role"] == "view"
    assert connect(f"{url}#key={keys['view_key']}", keys["edit_key"]).room.get()["you"]["role"] == "edit"
    with pytest.raises(weft.Forbidden):
        connect(url).world.get()
    with pytest.raises(weft.Forbidden, match="key"):
        connect(url, "wrong")
    assert not any(key in caplog.text for key in keys.values())


def test_a_client_token_keeps_the_undo_list(server, connect):
    url = server.new_url()
    connect(url, client="a token & more").spawn(kind="ball", at=[0, 5])
    assert connect(url, client="a token & more").undo() == {"method": "spawn"}


def test_an_unreachable_server_gives_the_cause():
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        port = not_listening.getsockname()[1]
        with pytest.raises(weft.ConnectionFailed, match=f"127.0.0.1:{port}/r/main/: .*Connect call failed"):
            weft.Room(f"127.0.0.1:{port}")


def test_a_refused_handshake_gives_the_servers_message(server):
    with pytest.raises(weft.ConnectionFailed, match="HTTP 40.*1 to 64"):
        weft.Room(f"{server.url}/r/no.dots/")


def test_a_notebook_gets_no_key_but_a_view_key(server, connect):
    url = server.new_url()
    keys = connect(url).room.create(access="private")
    room = connect(f"{url}#key={keys['host_key']}")
    assert f'<iframe src="{url}?embed"' in room._repr_html_()
    assert "--allow-origin" in room._repr_html_()
    assert keys["host_key"] not in room._repr_html_() + repr(room) + repr(room.show())
    assert f'src="{url}?embed#key={keys["view_key"]}"' in room.show(view_key=keys["view_key"])._repr_html_()
    for key in keys["host_key"], keys["edit_key"]:
        with pytest.raises(ValueError, match="view key"):
            room.show(view_key=key)


def test_a_url_stays_text_in_a_notebook():
    assert "<script>" not in weft.embed.Embed('http://host/"><script>/r/main/')._repr_html_()
