"""What the generated classes stand on."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from ._errors import WarpathError
from ._native import Handle


class World(ABC):
    _handle: Handle

    @classmethod
    def _wrap(cls, handle: Handle) -> Self:
        world = cls.__new__(cls)
        world._handle = handle
        return world

    @abstractmethod
    def clone(self) -> Self: ...

    def __copy__(self) -> Self:
        return self.clone()

    def __deepcopy__(self, _memo: object) -> Self:
        return self.clone()


class LevelBase(World):
    @abstractmethod
    def __init__(self, width: int, height: int) -> None: ...

    @abstractmethod
    def load_heights(self, heights: ArrayLike) -> None: ...

    @abstractmethod
    def load_terrains(self, terrains: ArrayLike) -> None: ...

    @abstractmethod
    def load_solids(self, solids: ArrayLike) -> None: ...

    @classmethod
    def from_arrays(
        cls, *, heights: ArrayLike | None = None, terrains: ArrayLike | None = None, solids: ArrayLike | None = None
    ) -> Self:
        """A level from some grids of one shape, each indexed by `[y, x]`."""
        loaders = [(cls.load_heights, heights), (cls.load_terrains, terrains), (cls.load_solids, solids)]
        grids = [(load, np.asarray(grid)) for load, grid in loaders if grid is not None]
        shapes = [grid.shape for _, grid in grids]
        if len(set(shapes)) != 1 or len(shapes[0]) != 2:
            raise WarpathError(f"the grids must have one shape of two dimensions, not {shapes}", "InvalidValue")
        height, width = shapes[0]
        level = cls(width, height)
        for load, grid in grids:
            load(level, grid)
        return level


class SimBase(World):
    @property
    @abstractmethod
    def threads(self) -> int: ...

    @abstractmethod
    def save(self) -> bytes: ...

    @classmethod
    @abstractmethod
    def restore(cls, snapshot: bytes, *, threads: int) -> Self: ...

    def __reduce__(self) -> tuple[Callable[[bytes], Self], tuple[bytes], dict[str, object]]:
        own = {name: value for name, value in vars(self).items() if name != "_handle"}
        return partial(self.restore, threads=self.threads), (self.save(),), own
