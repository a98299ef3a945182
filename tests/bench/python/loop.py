"""Times a control loop on one ball. Usage: loop.py ROOM_URL [SECONDS for each row]"""

import statistics
import sys
import time
from collections.abc import Callable

import weft

# The rows take turns, so that a change in the machine's speed touches all alike.
TURNS = 10
OBSERVED: list[weft.types.Quantity] = [{"quantity": "x", "id": 1}, {"quantity": "vx", "id": 1}]


def ping(room: weft.Room) -> None:
    room.ping()


def single_calls(room: weft.Room) -> None:
    room.object.push(id=1, force=[0.001, 0])
    room.world.step()
    room.object.get(id=1)


def batch_with_get(room: weft.Room) -> None:
    with room.batch() as batch:
        batch.object.push(id=1, force=[0.001, 0])
        batch.world.step()
        batch.object.get(id=1)


def batch_with_record(room: weft.Room) -> None:
    with room.batch() as batch:
        batch.object.push(id=1, force=[0.001, 0])
        batch.world.step(record=OBSERVED)


def batch_with_edit(room: weft.Room) -> None:
    """Unlike a push, an edit waits for the disk in a saved room."""
    with room.batch() as batch:
        batch.object.set(id=1, velocity=[0.001, 0])
        batch.world.step(record=OBSERVED)


# Each with the number of calls in its round.
LOOPS: dict[str, tuple[Callable[[weft.Room], None], int]] = {
    "ping": (ping, 1),
    "push, step, get as single calls": (single_calls, 3),
    "push, step, get as one batch": (batch_with_get, 3),
    "push, step with record as one batch": (batch_with_record, 2),
    "set, step with record as one batch": (batch_with_edit, 2),
}


def rate(loop: Callable[[weft.Room], None], room: weft.Room, seconds: float) -> float:
    rounds, began = 0, time.perf_counter()
    while (elapsed := time.perf_counter() - began) < seconds:
        loop(room)
        rounds += 1
    return rounds / elapsed


def main(url: str, seconds: float) -> None:
    with weft.Room(url) as room:
        room.scene.load(name="empty", paused=True)
        room.world.set(gravity=0, sleep=False)
        room.spawn(kind="ball", id=1, at=[0, 4])
        for saving in False, True:
            room.room.set_saving(saving=saving)
            turns = [[rate(loop, room, seconds / TURNS) for loop, _ in LOOPS.values()] for _ in range(TURNS)]
            rates = [statistics.median(column) for column in zip(*turns)]
            print(f"\n{'Saved' if saving else 'Not saved':36}  µs a round  rounds/s  calls/s  rounds/pings")
            for (name, (_, calls)), rounds in zip(LOOPS.items(), rates):
                figures = (
                    f"{1e6 / rounds:10.0f}  {rounds:8.0f}  {calls * rounds:7.0f}  {rounds / rates[0]:12.2f}"
                )
                print(f"{name:36}  {figures}")


if __name__ == "__main__":
    main(sys.argv[1], float(sys.argv[2]) if len(sys.argv) > 2 else 3)
