"""Balances a hinged pole by pushing the cart under it, after showing that it falls if left alone.

Usage: python3 cart_pole.py ROOM_URL [--watch]
It replaces the room's world, and turns the room's saving off. --watch keeps to real time, for the page.
"""

import math
import sys
import time

import weft

CART, POLE = 1, 2
RAIL_HEIGHT = 2.0  # m
POLE_LENGTH = 2.0  # m
TILT = 12.0  # degrees
FALLEN = 60.0  # degrees
TICKS = 600
MAX_FORCE = 40.0  # N

OBSERVED: list[weft.types.Quantity] = [
    {"quantity": "x", "id": CART},
    {"quantity": "vx", "id": CART},
    {"quantity": "angle", "id": POLE},
    {"quantity": "angular_velocity", "id": POLE},
]


def build(room: weft.Room) -> None:
    tilt = math.radians(TILT)
    middle = [-POLE_LENGTH / 2 * math.sin(tilt), RAIL_HEIGHT + POLE_LENGTH / 2 * math.cos(tilt)]
    with room.batch() as batch:
        batch.scene.load(name="empty", paused=True)
        batch.world.set(damping=1, sleep=False)
        batch.spawn(kind="body", id=CART, at=[0, RAIL_HEIGHT], size=[1, 0.4], mass=1)
        batch.spawn(kind="body", id=POLE, at=middle, size=[0.1, POLE_LENGTH], angle=TILT, mass=0.2)
        batch.spawn(kind="joint", type="slider", a=CART, axis=[1, 0])
        batch.spawn(kind="joint", type="hinge", a=POLE, b=CART, at=[0, RAIL_HEIGHT])


def control(x: float, speed: float, angle: float, spin: float) -> float:
    """Linear state feedback: drives the cart under the pole, and leans the pole toward the rail's middle."""
    force = 3 * x + 5 * speed - 55 * math.radians(angle) - 19 * math.radians(spin)
    return max(-MAX_FORCE, min(force, MAX_FORCE))


def run(room: weft.Room, controlled: bool, pause: float) -> bool:
    """Says whether the pole stayed up."""
    build(room)
    force = 0.0
    for _ in range(TICKS):
        # Push, step and observe in one round trip.
        with room.batch() as batch:
            batch.object.push(id=CART, force=[force, 0])
            step = batch.world.step(record=OBSERVED)
        state = weft.Columns.of(step.result())
        _tick, seconds, x, speed, angle, spin = (column[-1] for column in state.values())
        if abs(angle) > FALLEN:
            break
        force = control(x, speed, angle, spin) if controlled else 0.0
        if pause:
            time.sleep(pause)
    who = "With" if controlled else "Without"
    print(
        f"{who} the controller: after {seconds:.2f} s the pole is at {angle:.2f}° and the cart at {x:.3f} m."
    )
    return abs(angle) <= FALLEN


def main(url: str, watch: bool) -> None:
    pause = 1 / 60 if watch else 0
    with weft.Room(url) as room:
        # Nothing of a trial needs to be stored, and so nothing waits for the disk.
        room.room.set_saving(saving=False)
        run(room, controlled=False, pause=pause)
        if not run(room, controlled=True, pause=pause):
            sys.exit("The pole fell.")


if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[2:] not in ([], ["--watch"]):
        sys.exit(__doc__)
    main(sys.argv[1], watch="--watch" in sys.argv)
