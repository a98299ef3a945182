#!/usr/bin/env python3
"""Measures the period of a 1 m pendulum released at 10 degrees."""

import json
import math
import os
import urllib.request

URL = os.environ.get("WEFT_URL", "http://127.0.0.1:8080") + "/r/pendulum/rpc"


def call(method, **params):
    request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
    with urllib.request.urlopen(URL, json.dumps(request).encode()) as response:
        reply = json.load(response)
    if "error" in reply:
        raise RuntimeError(reply["error"]["message"])
    return reply["result"]


angle = math.radians(10)
call("scene.load", name="empty", paused=True)
call("world.set", damping=1)
pivot = call("spawn", kind="ball", at=[0, 5], radius=0.05, pinned=True)
bob = call("spawn", kind="ball", at=[math.sin(angle), 5 - math.cos(angle)], radius=0.1)
call("spawn", kind="link", a=pivot, b=bob)

rows = call("world.step", ticks=1200, record=[{"quantity": "x", **bob}])["series"]["rows"]
crossings = [
    t0 + (t1 - t0) * x0 / (x0 - x1)
    for (_, t0, x0), (_, t1, x1) in zip(rows, rows[1:])
    if x0 > 0 >= x1
]
print(f"period: {(crossings[-1] - crossings[0]) / (len(crossings) - 1):.3f} s")
