"""Recorded rows as columns."""

import importlib
import math
from collections.abc import Mapping, Sequence
from typing import Any, Self


class Columns(dict[str, list[float]]):
    """Lists of numbers by column name. `pandas.DataFrame` and `numpy.asarray` make a row of each sample."""

    @classmethod
    def of(cls, result: Mapping[str, Any]) -> Self:
        """The recording in a result of `world.step`."""
        if "series" not in result:
            raise ValueError("this result has no series; give world.step a `record`, and not the format csv")
        return cls.from_rows(result["series"]["columns"], result["series"]["rows"])

    @classmethod
    def from_rows(cls, names: Sequence[str], rows: Sequence[Sequence[float | None]]) -> Self:
        return cls(
            (name, with_nan([row[index] for row in rows])) for index, name in enumerate(distinct(names))
        )

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        if copy is False:
            raise ValueError("columns cannot become an array without a copy")
        # Only NumPy calls this, so it is there.
        return importlib.import_module("numpy").array(list(self.values()), dtype=dtype or float).T


def with_nan(values: Sequence[float | None]) -> list[float]:
    return [math.nan if value is None else value for value in values]


def distinct(names: Sequence[str]) -> list[str]:
    """Numbers the repeats of a name as pandas does in a CSV file: y, y.1, y.2."""
    result: list[str] = []
    for name in names:
        candidate, repeat = name, 0
        while candidate in result or (repeat > 0 and candidate in names):
            repeat += 1
            candidate = f"{name}.{repeat}"
        result.append(candidate)
    return result
