"""Throws a ball at many angles, and compares each range with the textbook's v² sin(2θ) / g.

Usage: python3 sweep.py ROOM_URL
It replaces the room's world.
"""

import math
import sys

import weft

GRAVITY = 9.81  # m/s²
SPEED = 10.0  # m/s
START = (-7.0, 1.0)  # m
TOLERANCE = 0.01  # m


def measure_range(room: weft.Room, degrees: float) -> float:
    """How far the ball has gone when it is back at the height of the throw."""
    velocity = [SPEED * math.cos(math.radians(degrees)), SPEED * math.sin(math.radians(degrees))]
    with room.batch() as batch:
        batch.object.set(id=1, at=START, velocity=velocity)
        flight = batch.world.step(
            ticks=600,
            record=[{"quantity": "x", "id": 1, "name": "x"}, {"quantity": "y", "id": 1, "name": "y"}],
            until={"quantity": "y", "id": 1, "operator": "<", "value": START[1]},
        )
    path = weft.Columns.of(flight.result())
    # It passed that height between the last two ticks.
    (x0, x1), (y0, y1) = path["x"][-2:], path["y"][-2:]
    return x0 + (x1 - x0) * (y0 - START[1]) / (y0 - y1) - START[0]


def main(url: str) -> None:
    with weft.Room(url) as room:
        room.scene.load(name="empty", paused=True)
        room.world.set(gravity=GRAVITY, damping=1)
        room.spawn(kind="ball", id=1, at=START, radius=0.1)
        print("angle  range (m)  textbook (m)")
        worst = 0.0
        for degrees in range(15, 80, 5):
            measured = measure_range(room, degrees)
            expected = SPEED**2 * math.sin(math.radians(2 * degrees)) / GRAVITY
            worst = max(worst, abs(measured - expected))
            print(f"{degrees:5}  {measured:9.3f}  {expected:12.3f}")
    print(f"The largest difference is {1000 * worst:.1f} mm.")
    if worst > TOLERANCE:
        sys.exit("That is not what the textbook says.")


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) == 2 else sys.exit(__doc__))
