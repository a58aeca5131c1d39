"""The work of bindings/frame/main.rs, through arrays."""

import timeit
from collections.abc import Callable

import numpy as np

from warpath import Level, Sim, event_names

UNITS, CALLS, ROUNDS, FIRST_TICKS = 10_000, 1000, 25, 40
TARGET = (480, 256)


def measure(work: Callable[[], object], prepare: Callable[[], object] = lambda: None) -> None:
    print(round(min(timeit.repeat(work, prepare, repeat=ROUNDS, number=1)) * 1e6))


def cancel() -> None:
    sim.order(army, move_to=TARGET)
    sim.hold(army)


def count_events() -> None:
    assert np.count_nonzero(sim.advance()["kinds"] == cancelled) >= UNITS


level = Level(512, 512)
for block in range(256):
    level.set_solid((block % 16 * 32 + 8, block // 16 * 32 + 8, 12, 12), True)
soldier = level.add_class(radius=0.4, speed=4)
sim = Sim(level, threads=1)
army = sim.spawn_in(soldier, 0, (0, 0, 256, 512), UNITS)
sim.order(army, move_to=TARGET)
sim.advance(FIRST_TICKS)

points, goals = np.split(np.outer(np.arange(2 * CALLS), (37, 101)) % 509 + 1.5, 2)
cancelled = event_names().index("cancelled")
measure(sim.tick)
measure(lambda: sim.interpolated(0.5))
measure(sim.order_columns)
measure(lambda: sim.nearest_rows(points, 8, 4))
measure(lambda: sim.find_paths(soldier, points, goals))
measure(lambda: sim.order_each(army[:CALLS], points), sim.advance)
measure(count_events, cancel)
