"""Deterministic pathfinding and crowd movement for real-time strategy games.

Lay out a `Level`, and hand it to a `Sim`. Lengths are in cells, and times in seconds. x runs east, and y south.
"""

from ._calls import *  # noqa: F403
from ._errors import WarpathError as WarpathError
