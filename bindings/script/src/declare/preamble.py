# Generated from bindings/script by bindings/generate/run. Do not edit.

from collections.abc import Mapping, Sequence
from typing import Any, Final, Literal, NotRequired, Self, SupportsIndex, TypeAlias, TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._native import call
from ._world import LevelBase, SimBase, World

NO_ID: Final = 2**64 - 1
"""In an array of ids, stands for none."""

Point: TypeAlias = Sequence[float] | NDArray[Any]
"""x and y in cells, which mean the topmost usable layer. With a height too, the layer nearest to it."""

Area: TypeAlias = Sequence[float] | NDArray[Any]
"""x, y, width and height."""

Ids: TypeAlias = Sequence[SupportsIndex] | NDArray[np.uint64]
"""The low 32 bits of an id are a small index, which no two live ids of one kind share."""

Terrain: TypeAlias = Literal["ground", "water", "rough", "road"] | int
"""A name, or an index: 0 to 3 are those four, and 4 to 31 the game's own."""

Target: TypeAlias = Point | SupportsIndex
"""A point, or the id of an obstacle."""

FormationShape: TypeAlias = Literal["line", "column", "square", "wedge", "keep"]


class Aim(TypedDict, total=False):
    """What an order makes for. It has one of these keys."""

    point: tuple[float, float]
    unit: int
    obstacle: int
    away_from: tuple[float, float]
