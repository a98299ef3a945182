"""Reads a room's URL in the forms in which people paste it."""

import re
from dataclasses import dataclass, field
from urllib.parse import parse_qs, urlsplit

_IS_SECURE = {"http": False, "ws": False, "https": True, "wss": True}
_ROOM_PATH = re.compile(r"(?P<prefix>.*?)/r/(?P<name>[^/]+)(/(ws|rpc|state|scene|recording|copy))?")


@dataclass(frozen=True)
class Address:
    #: The room's page, with nothing secret in it.
    page: str
    #: The room's WebSocket, with the user and password of a proxy if the URL had them.
    socket: str = field(repr=False)
    key: str | None = field(repr=False)
    client: str | None = field(repr=False)


def parse_address(url: str) -> Address:
    """No error repeats the URL, since it may hold a key."""
    url = url.strip()
    parts = urlsplit(url if "://" in url else f"http://{url}")
    if parts.scheme not in _IS_SECURE or not parts.hostname or parts.port == 0:
        raise ValueError("a room's URL is http, https, ws or wss, such as http://127.0.0.1:8080/r/main/")
    path = parts.path.rstrip("/")
    room = _ROOM_PATH.fullmatch(path)
    path = f"{room['prefix']}/r/{room['name'].lower()}/" if room else f"{path}/r/main/"
    secure = "s" if _IS_SECURE[parts.scheme] else ""
    return Address(
        page=f"http{secure}://{parts.netloc.rpartition('@')[2]}{path}",
        socket=f"ws{secure}://{parts.netloc}{path}ws",
        key=_parameter(parts.fragment, "key"),
        client=_parameter(parts.query, "client"),
    )


def _parameter(query: str, name: str) -> str | None:
    return next(iter(parse_qs(query).get(name, [])), None)
