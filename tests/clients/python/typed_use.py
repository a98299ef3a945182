"""For mypy alone. Under --strict, an ignore that hides no error is itself an error."""

from typing import assert_type

import weft


def use(room: weft.Room) -> None:
    assert_type(room.world.step(ticks=60)["tick"], int)
    assert_type(room.object.get(id=1)["positions"], list[list[float]])
    assert_type(room.batch().spawn(kind="rope", from_=(0, 1), to=[2, 3]).result()["id"], int)
    assert_type(room.subscribe(events="contact"), weft.Subscription)
    room.object.paste(objects=room.object.copy(ids=[1])["objects"])
    room.scene.load(scene=room.scene.export())

    room.world.step(ticks="60")  # type: ignore[arg-type]
    room.world.step(tick=60)  # type: ignore[call-arg]
    room.object.get()  # type: ignore[call-arg]
    room.spawn(kind="balloon")  # type: ignore[arg-type]
    room.batch().world.step()["tick"]  # type: ignore[index]
