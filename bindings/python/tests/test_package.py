"""What is Python's own. The calls themselves are shared with JavaScript, whose tests cover each."""

import copy
import multiprocessing
import pickle
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import pytest

import warpath
from warpath import NO_ID, Level, Sim, WarpathError

Walled = tuple[Sim, int]


@pytest.fixture
def walled() -> Walled:
    """40 by 32 cells, with a wall at x = 16 that leaves a gap from y = 28 on, and a soldier's class."""
    solids = np.zeros((32, 40), bool)
    solids[:28, 16] = True
    level = Level.from_arrays(solids=solids)
    soldier = level.add_class(radius=0.4, speed=4)
    return Sim(level, threads=2), soldier


@pytest.mark.parametrize("dtype", ["f2", "f4", ">f8", "u1", "i2", "u8"])
def test_a_level_takes_grids_of_any_type_and_layout(dtype: str) -> None:
    grid = np.arange(6).reshape(3, 2).astype(dtype).T
    level = Level.from_arrays(heights=grid, terrains=grid, solids=grid == 5)
    level.add_class(radius=0.4, speed=1, speed_on={"water": 1, 4: 0.5})
    sim = Sim(level, tick_hz=30)
    assert (sim.size, sim.tick_hz) == ((3, 2), 30)
    assert sim.cell_heights().tolist() == [[0, 2, 4], [1, 3, 5]]
    assert sim.cell_terrains().tolist() == [[0, 2, 4], [1, 3, 255]]


def test_a_grid_of_the_wrong_shape_is_refused() -> None:
    with pytest.raises(WarpathError, match="rows have 2 cells, and the level is 3 wide"):
        Level(3, 2).load_heights(np.zeros((3, 2)))
    with pytest.raises(WarpathError, match="one shape"):
        Level.from_arrays(heights=np.zeros((3, 2)), solids=np.zeros((2, 3)))
    with pytest.raises(WarpathError, match="terrain"):
        Level.from_arrays(terrains=[[256]])


def test_a_batch_of_paths_equals_the_single_ones(walled: Walled) -> None:
    sim, soldier = walled
    starts, goals = np.random.default_rng(1).uniform(0, 32, (2, 50, 2))
    paths = sim.find_paths(soldier, starts, goals, within=1)
    for index, points in enumerate(np.split(paths["points"], paths["starts"][1:-1])):
        one = sim.find_path(soldier, starts[index], goals[index], within=1)
        assert np.array_equal(points, one["points"])
        assert paths["costs"][index] == one["cost"]
        assert warpath.path_status_names()[paths["statuses"][index]] == one["status"]


def test_arrays_give_orders_and_columns_are_copies(walled: Walled) -> None:
    sim, soldier = walled
    assert sim.positions.shape == (0, 2)
    units = sim.spawn_in(soldier, np.int64(7), (2, 2, 10, 10), 9)
    before = sim.positions
    goals = before[sim.rows_of(units)] + (0, 12)
    orders = sim.order_each(units, goals)
    assert np.allclose(sim.order_columns()["points"][sim.rows_of(units)], goals)

    events = sim.advance(600)
    assert sorted(events["orders"]) == sorted(orders)
    assert (events["kinds"] == warpath.event_names().index("arrived")).all()
    assert (events["blockers"] == NO_ID).all()
    assert before[:, 1].max() < 12 < sim.positions[:, 1].min()
    assert (sim.teams.tolist(), sim.ids.dtype.name, sim.positions.dtype.name) == ([7] * 9, "uint64", "float32")

    order = sim.order([units[0]], move_to=(2, 2))
    sim.stop(units[:1])
    assert [(event["unit"], event["kind"], event["order"]) for event in sim.tick()] == [(units[0], "cancelled", order)]


@pytest.mark.parametrize(
    "duplicate", [Sim.clone, copy.copy, copy.deepcopy, lambda sim: pickle.loads(pickle.dumps(sim))]
)
def test_a_copy_goes_on_as_the_original(walled: Walled, duplicate: Callable[[Sim], Sim]) -> None:
    sim, soldier = walled
    sim.order(sim.spawn_near(soldier, 0, (4, 4), 8), move_to=(28, 4))
    sim.advance(10)
    other, before = duplicate(sim), sim.checksum()
    sim.advance(20)
    assert (other.checksum(), other.threads) == (before, 2)
    other.advance(20)
    assert other.checksum() == sim.checksum() != before


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks by default")
def test_a_forked_process_ticks_and_frees_a_simulation_whose_threads_it_lacks() -> None:
    level = Level(128, 128)
    soldier = level.add_class(radius=0.4, speed=4)
    sims = [Sim(level, threads=3)]
    sims[0].order(sims[0].spawn_near(soldier, 0, (40, 40), 3000), move_to=(100, 100))
    child = multiprocessing.get_context("fork").Process(target=lambda: sims.pop().advance(3), daemon=True)
    child.start()
    child.join(120)
    assert child.exitcode == 0


@pytest.mark.parametrize("step", [Sim.tick, Sim.advance])
def test_other_threads_run_during_a_tick(walled: Walled, step: Callable[[Sim], object]) -> None:
    sim, soldier = walled
    sim.order(sim.spawn_near(soldier, 0, (8, 8), 200), patrol=[(28, 4), (4, 4)])
    go, ran = threading.Event(), threading.Event()

    def other() -> None:
        go.wait()
        ran.set()

    interval = sys.getswitchinterval()
    # The interpreter then never switches threads by itself.
    sys.setswitchinterval(1000)
    try:
        threading.Thread(target=other).start()
        go.set()
        while not ran.is_set() and sim.ticks < 20_000:
            step(sim)
        assert ran.is_set()
    finally:
        sys.setswitchinterval(interval)


def test_threads_may_share_a_simulation(walled: Walled) -> None:
    sim, soldier = walled
    sim.order(sim.spawn_near(soldier, 0, (8, 8), 50), move_to=(28, 4))
    alone = sim.clone()
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: (sim.tick(), sim.positions.shape)[1], range(100))) == {(50, 2)}
    alone.advance(100)
    assert sim.checksum() == alone.checksum()


def test_a_packet_does_what_its_calls_do(walled: Walled) -> None:
    sim, soldier = walled
    units = sim.spawn_near(soldier, 0, (4, 4), 3)
    peer, commands, goals = sim.clone(), warpath.Commands(), sim.positions + 8
    sim.start_recording(0)
    orders = sim.order_each(units, goals, queued=True)
    commands.order_each(units, goals, queued=True)
    assert [result["id"] for result in peer.apply(commands.take_packet())] == orders.tolist()
    assert peer.checksum() == sim.checksum() == Sim.replay(sim.recording() or b"", threads=1).checksum()


def test_armed_units_name_their_targets_as_rows(walled: Walled) -> None:
    sim, soldier = walled
    red, blue = (sim.spawn_near(soldier, team, (8, y), 3) for team, y in enumerate((4, 20)))
    sim.set_priority(blue[0], -3)
    sim.arm(red, sight=6, within=2)
    sim.order(red, move_to=(8, 28), fight=True)
    sim.advance(200)
    targets = sim.target_rows()[sim.rows_of(red)]
    assert (targets >= 0).all()
    assert set(sim.ids[targets]) <= set(blue)
    assert sim.priority(blue[0]) == -3


MISTAKES: list[tuple[Callable[[Any, Any], object], str]] = [
    (lambda sim, units: sim.order(units, move_to=(1, 1), whithin=2), "no use for the key `whithin`"),
    (lambda sim, units: sim.order(units, move_to=(np.nan, 1)), "NaN"),
    (lambda sim, units: sim.order(units, move_to="here"), "`order.move_to` must be an array"),
    (lambda sim, units: sim.order(units), "one of the keys move_to"),
    (lambda sim, units: sim.order_each(units, np.zeros((2, 4))), "`goals` must be rows"),
    (lambda sim, units: sim.stop(units.astype(float)), "`units` must be an id"),
    (lambda sim, units: sim.set_team(units[0], -1), "`team` must be a whole number"),
    (lambda sim, _: sim.add_link(to=(1, 1), seconds=1), "lacks the key `from_`"),
    (lambda sim, _: sim.restore(b"no snapshot at all"), "snapshot"),
]


@pytest.mark.parametrize(("mistake", "message"), MISTAKES)
def test_a_mistake_is_named_and_changes_nothing(
    walled: Walled, mistake: Callable[[Any, Any], object], message: str
) -> None:
    sim, soldier = walled
    units, before = sim.spawn_near(soldier, 0, (4, 4), 2), sim.checksum()
    with pytest.raises(WarpathError, match=message) as raised:
        mistake(sim, units)
    assert sim.checksum() == before
    assert pickle.loads(pickle.dumps(raised.value)).kind == raised.value.kind


def test_a_list_that_holds_itself_is_refused(walled: Walled) -> None:
    endless: list[Any] = []
    endless.append(endless)
    with pytest.raises(RecursionError):
        walled[0].stop(endless)
