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


UnitState: TypeAlias = Literal["idle", "holding", "planning", "moving", "queued", "blocked", "driven", "in_range", "crossing", "stowed"]


EventKind: TypeAlias = Literal["arrived", "nearest", "cancelled", "failed", "lost_ground", "target_lost"]


Reason: TypeAlias = Literal["no_way", "barred", "no_room"]


PathStatus: TypeAlias = Literal["found", "nearest", "failed", "blocked"]


class Config(TypedDict):
    tick_hz: NotRequired[float | None]
    """Ticks a second. The default is 20. Lockstep peers must agree on it."""
    plan_budget: NotRequired[SupportsIndex | None]
    """The planning work, in about expanded nodes, after which a tick leaves paths for the next. Lockstep peers must
    agree on it."""
    threads: NotRequired[SupportsIndex | None]
    """The threads to work on, the calling one included. The default is one a core. WebAssembly has one."""


class UnitEvent(TypedDict):
    """Every order ends in exactly one event for each of its units."""
    unit: int
    kind: EventKind
    order: int | None
    """The order that it ends, if the unit had one."""
    reason: Reason | None
    """Why it came no nearer."""
    blocker: int | None
    """The nearest of the units that barred its way."""
    target: int | None
    """The index of the order's target that it was going to."""


class EventColumns(TypedDict):
    """Events, with a row for each."""
    units: NDArray[np.uint64]
    kinds: NDArray[np.uint8]
    """Indices into the event names."""
    orders: NDArray[np.uint64]
    """The orders that they end, or `NO_ID`."""
    reasons: NDArray[np.uint8]
    """Indices into the reason names, or 255."""
    blockers: NDArray[np.uint64]
    """Units, or `NO_ID`."""
    targets: NDArray[np.int32]
    """Indices into the orders' targets, or -1."""


class Stats(TypedDict):
    """What the last tick did."""
    searches: int
    """Paths solved."""
    moving: int
    """Units whose position changed."""
    waiting: int
    """Units that still wait for a path."""


class ClassOptions(TypedDict):
    """A kind of unit: a disc that walks, drives or flies."""
    radius: float
    speed: float
    """In cells a second."""
    max_step: NotRequired[float | None]
    """The greatest rise or drop that it crosses between two cells. The default is 0.5."""
    max_slope: NotRequired[float | None]
    """The steepest ground that it crosses, in degrees."""
    wall_radius: NotRequired[float | None]
    """Its radius against walls and obstacles, but not against units."""
    height: NotRequired[float | None]
    """The headroom that it needs under a deck. The default is 2."""
    speed_on: NotRequired[Mapping[Terrain, float] | None]
    """Speed factors. 0 keeps it out, which is the default for water."""
    mass: NotRequired[float | None]
    """The default is the radius squared."""
    acceleration: NotRequired[float | None]
    """In cells a second, each second."""
    turn_rate: NotRequired[float | None]
    """In degrees a second. With it, the unit moves only along its heading."""
    turn_radius: NotRequired[float | None]
    reverse_speed: NotRequired[float | None]
    flying: NotRequired[bool | None]


Axis: TypeAlias = Literal["x", "y"]


class Shape(TypedDict):
    """A circle, or a rectangle."""
    centre: Point
    radius: NotRequired[float | None]
    """Of a circle."""
    size: NotRequired[Point | None]
    """Of a rectangle, before it is turned."""
    degrees: NotRequired[float | None]
    """A rectangle's turn from +x towards +y."""


class ObstacleOptions(TypedDict):
    bridge: NotRequired[SupportsIndex | None]
    """The bridge on whose deck it stands."""
    open_to: NotRequired[ArrayLike | None]
    """Makes it a gate, which does not exist for these teams."""
    breach: NotRequired[float | None]
    """The seconds that breaking it takes, for ways that may breach it."""
    hidden_from: NotRequired[ArrayLike | None]
    """The teams whose paths ignore it until they see it."""
    low: NotRequired[bool | None]
    """Shots pass over it."""
    walkable: NotRequired[bool | None]
    """It blocks nothing but building on its site, as a farm does."""


class LinkOptions(TypedDict):
    """A ladder, drop or teleporter."""
    from_: Point
    to: Point
    seconds: float
    both_ways: NotRequired[bool | None]
    capacity: NotRequired[SupportsIndex | None]
    """How many cross at once, while the rest queue. The default is any number."""
    classes: NotRequired[Ids | None]
    """The default is all."""


class UnitClass(TypedDict):
    radius: float
    speed: float
    wall_radius: float
    max_step: float
    max_slope: float | None
    height: float
    speed_on: list[float]
    """By a terrain's index."""
    mass: float
    acceleration: float | None
    turn_rate: float | None
    turn_radius: float
    reverse_speed: float
    flying: bool


class Obstacle(TypedDict):
    id: int
    centre: tuple[float, float]
    size: tuple[float, float]
    """A circle gives its diameter twice."""
    degrees: float
    round: bool
    open_to: list[int] | None
    """The teams that pass it, if it is a gate."""
    bridge: int | None
    """The bridge on whose deck it stands."""
    breach: float | None
    """The seconds that breaking it takes, if it can be broken."""
    hidden_from: list[int]
    low: bool
    walkable: bool


class Bridge(TypedDict):
    id: int
    rect: tuple[int, int, int, int]
    height: float
    intact: bool


class Link(TypedDict):
    id: int
    from_: tuple[float, float]
    to: tuple[float, float]
    seconds: float
    both_ways: bool
    capacity: int | None
    open: bool


Site: TypeAlias = Literal["fits", "off_map", "solid", "water", "uneven", "obstacle"]


class SiteReport(TypedDict):
    verdict: Site
    cell: tuple[int, int] | None
    """The cell that is solid or water, or one of two that are too uneven."""
    obstacle: int | None
    """The obstacle that is in the way."""


class PathOptions(TypedDict):
    within: NotRequired[float | None]
    """Stops as soon as the goal is this near."""
    team: NotRequired[SupportsIndex | None]
    """Passes this team's gates, and keeps out of the areas that it avoids."""
    exact: NotRequired[bool | None]
    """Asks for the grid optimum itself, unsmoothed, which is far slower."""
    drivable_from: NotRequired[float | None]
    """Keeps to the class's turning circle, from this heading in degrees."""
    facing: NotRequired[float | None]
    """The heading that a drivable path ends with."""
    clear_shot: NotRequired[bool | None]
    """Has the range count only where the shot at the goal is clear."""
    breach: NotRequired[bool | None]
    """Lets the path lead through what can be broken, where that is quicker."""


class PathLink(TypedDict):
    point: int
    """The index of the point at which it enters. It comes out at the next."""
    link: int


class PathBreach(TypedDict):
    point: int
    """The index of the last point before it."""
    obstacle: int


class Path(TypedDict):
    status: PathStatus
    cost: float
    """The travel time in seconds."""
    points: list[tuple[float, float, float]]
    reversals: list[int]
    """The indices of the points at which a drivable path changes gear. It sets off forwards, unless the first is 0."""
    pivots: list[int]
    """Those at which it turns on the spot, for want of room to manoeuvre."""
    links: list[PathLink]
    breaches: list[PathBreach]
    """What is to be broken, in order."""


class Paths(TypedDict):
    """A batch of paths, in the order of their queries."""
    statuses: NDArray[np.uint8]
    """Indices into the path status names. 0 is "found"."""
    costs: NDArray[np.float32]
    """The travel times in seconds."""
    starts: NDArray[np.uint32]
    """Path `i` has the points from `starts[i]` up to `starts[i + 1]`."""
    points: NDArray[np.float32]
    """x, y and height of every path's corners."""
    marks: NDArray[np.uint8]
    """For each point, the sum of 1 for a change of gear, 2 for a pivot, 4 if a link follows, and 8 if a breach does."""
    breaches: NDArray[np.uint64]
    """The first obstacle that each path breaks, or `NO_ID`."""


class UnitOrder(TypedDict):
    id: int
    aim: Aim | None
    """None until it has chosen the nearest of several targets."""
    within: float
    queued: int
    """The number of orders that are queued behind it."""
    facing: float | None
    keep_together: bool
    fight: bool
    breach: bool
    persist: bool
    clear_shot: bool


WaitReason: TypeAlias = Literal["queue", "making_way", "turn", "barred", "no_way"]


class Wait(TypedDict):
    """What holds a unit up."""
    unit: int | None
    reason: WaitReason
    seconds: float
    """For how long so far."""


class Crossing(TypedDict):
    link: int | None
    """None if it has been removed meanwhile."""
    progress: float
    """From 0 to 1."""
    from_: tuple[float, float, float]
    to: tuple[float, float, float]


class OrderColumns(TypedDict):
    """The order that each row is on."""
    ids: NDArray[np.uint64]
    """`NO_ID` where it has none."""
    aims: NDArray[np.uint8]
    """0 without an order, 1 while undecided, 2 to a point, 3 after a unit, 4 to an obstacle, 5 away from a point."""
    points: NDArray[np.float32]
    """x and y of that point, or NaN."""
    targets: NDArray[np.uint64]
    """That unit or obstacle, or `NO_ID`."""
    within: NDArray[np.float32]
    queued: NDArray[np.uint32]
    """The number of orders that are queued behind it."""


class Formation(TypedDict):
    shape: FormationShape | Sequence[Point] | NDArray[Any]
    """A name, or the game's own slots, each as cells forward and cells to the right."""
    ranks: NotRequired[SupportsIndex | None]
    """Of a line. The default is 1."""
    spacing: NotRequired[float | None]
    """The cells between centres. By default it goes by the members' sizes."""
    in_front: NotRequired[Ids | None]
    """The classes that take the foremost slots, in order."""
    behind: NotRequired[Ids | None]
    """The classes that take the rearmost slots, with the last at the very back."""


class Order(TypedDict):
    """An order, with just one of the first six keys."""
    move_to: NotRequired[Point | None]
    """Go to a point, or as near to it as possible."""
    follow: NotRequired[SupportsIndex | None]
    """Go into range of a unit, stay there and face it."""
    obstacle: NotRequired[SupportsIndex | None]
    """Go to the rim of an obstacle."""
    flee: NotRequired[Point | None]
    """Get at least `distance` away from a point."""
    nearest_of: NotRequired[Sequence[Target] | NDArray[Any] | None]
    """Go to whichever target is quickest to reach."""
    patrol: NotRequired[Sequence[Target] | NDArray[Any] | None]
    """Visit the targets in turn, again and again."""
    distance: NotRequired[float | None]
    """How far to flee."""
    formation: NotRequired[Formation | None]
    """A shape to march to a point in."""
    within: NotRequired[float | None]
    """Stops as soon as the target is this near."""
    beyond: NotRequired[float | None]
    """A follower backs off to this gap."""
    facing: NotRequired[float | None]
    """The heading to end with, in degrees from +x towards +y."""
    keep_together: NotRequired[bool | None]
    """Keeps to the pace of the group's slowest unit."""
    queued: NotRequired[bool | None]
    """Follows the units' earlier orders, instead of cancelling them."""
    fight: NotRequired[bool | None]
    """Armed units engage what they meet, and then go on."""
    breach: NotRequired[bool | None]
    """The way may lead through what can be broken."""
    persist: NotRequired[bool | None]
    """It waits for a way to open, instead of ending for want of one."""
    clear_shot: NotRequired[bool | None]
    """Its range counts only where the shot is clear."""


class OrderOptions(TypedDict):
    within: NotRequired[float | None]
    """Stops as soon as the target is this near."""
    beyond: NotRequired[float | None]
    """A follower backs off to this gap."""
    facing: NotRequired[float | None]
    """The heading to end with, in degrees from +x towards +y."""
    keep_together: NotRequired[bool | None]
    """Keeps to the pace of the group's slowest unit."""
    queued: NotRequired[bool | None]
    """Follows the units' earlier orders, instead of cancelling them."""
    fight: NotRequired[bool | None]
    """Armed units engage what they meet, and then go on."""
    breach: NotRequired[bool | None]
    """The way may lead through what can be broken."""
    persist: NotRequired[bool | None]
    """It waits for a way to open, instead of ending for want of one."""
    clear_shot: NotRequired[bool | None]
    """Its range counts only where the shot is clear."""


class TeamFilter(TypedDict):
    """The teams whose units a question is about, by one of these keys. The default is every team."""
    only: NotRequired[SupportsIndex | None]
    except_: NotRequired[SupportsIndex | None]
    friends_of: NotRequired[SupportsIndex | None]
    """A team and its allies."""
    enemies_of: NotRequired[SupportsIndex | None]
    """All but those."""


class ArmsOptions(TypedDict):
    """What an armed unit sees and hits."""
    sight: float
    """How far off it engages an enemy."""
    within: float
    """Its range, as the gap between the rims."""
    hits_ground: NotRequired[bool | None]
    """The default is true."""
    hits_air: NotRequired[bool | None]
    clear_shot: NotRequired[bool | None]
    """It is in range only where the shot is clear."""


class Arms(TypedDict):
    sight: float
    within: float
    hits_ground: bool
    hits_air: bool
    clear_shot: bool


class UnitDifference(TypedDict):
    index: int
    """The low 32 bits of its id."""
    fields: list[str]


class Difference(TypedDict):
    """Where two games part."""
    tick: int
    """The first tick at which a unit stands elsewhere or is missing, or else the first with any difference."""
    units: list[UnitDifference]
    fields: list[str]
    """What differs besides the units."""
    report: str
    """A few lines for a log."""


class Applied(TypedDict):
    """What came of one command of a packet."""
    refusal: str | None
    """Why it was refused, if it was. Then it has changed nothing."""
    skipped: bool
    """All of its units have gone since it was made."""
    id: int | None
    """Its new order, class, bridge, obstacle, link or area to avoid, or the first of its new units."""
    units: NDArray[np.uint64] | None
    """Its new units."""


def state_names() -> list[UnitState]:
    """The name of each number in a simulation's `states`."""
    return call(5, None)


def event_names() -> list[EventKind]:
    """The name of each number in events' `kinds`."""
    return call(6, None)


def reason_names() -> list[Reason]:
    """The name of each number in events' `reasons`."""
    return call(7, None)


def path_status_names() -> list[PathStatus]:
    """The name of each number in paths' `statuses`."""
    return call(8, None)


def version() -> str:
    """The library's version, such as "0.3.0"."""
    return call(128, None)


def lockstep_version() -> int:
    """What lockstep peers compare before a match. Those with the same number play alike."""
    return call(129, None)


def diff(first: bytes, second: bytes) -> Difference | None:
    """Where two recordings or snapshots part, if they do."""
    return call(130, None, first, second)


class Level(LevelBase):
    """A map that is being laid out. A `Sim` takes a copy."""

    def __init__(self, width: SupportsIndex, height: SupportsIndex) -> None:
        """So many cells of level, open ground."""
        self._handle = call(0, None, width, height)

    def load_heights(self, heights: ArrayLike) -> None:
        """Sets the height of every cell, row by row from the north."""
        call(1, self._handle, heights)

    def load_terrains(self, terrains: ArrayLike) -> None:
        """Sets the terrain index of every cell, row by row from the north."""
        call(2, self._handle, terrains)

    def load_solids(self, solids: ArrayLike) -> None:
        """Sets which cells are solid or holes, row by row from the north: those that are not 0."""
        call(3, self._handle, solids)

    def clone(self) -> Self:
        """A copy, in which all ids hold."""
        return self._wrap(call(4, self._handle))

    def add_class(self, **options: Unpack[ClassOptions]) -> int:
        """Adds a kind of unit, and gives its id."""
        return call(21, self._handle, options)

    def set_terrain(self, rect: Area, terrain: Terrain) -> None:
        """Sets the terrain of some cells."""
        call(22, self._handle, rect, terrain)

    def set_height(self, rect: Area, height: float) -> None:
        """Sets the height of the ground in some cells."""
        call(23, self._handle, rect, height)

    def set_solid(self, rect: Area, solid: bool) -> None:
        """Removes or restores the ground in some cells."""
        call(24, self._handle, rect, solid)

    def add_ramp(self, rect: Area, axis: Axis) -> None:
        """Slopes some cells evenly between those just before and just after them."""
        call(25, self._handle, rect, axis)

    def set_low(self, rect: Area, low: bool) -> None:
        """Has shots pass over the solid ones of some cells, as over a chasm, or stop at them again."""
        call(26, self._handle, rect, low)

    def add_bridge(self, rect: Area, height: float) -> int:
        """Adds a level deck over some cells, and gives its id."""
        return call(27, self._handle, rect, height)

    def destroy_bridge(self, bridge: SupportsIndex) -> None:
        """Removes a bridge's deck. Units on it drop to the ground, or leave the simulation."""
        call(28, self._handle, bridge)

    def repair_bridge(self, bridge: SupportsIndex) -> None:
        """Puts a bridge's deck back."""
        call(29, self._handle, bridge)

    def place_obstacle(self, shape: Shape, **options: Unpack[ObstacleOptions]) -> int:
        """Places an obstacle, and gives its id."""
        return call(30, self._handle, shape, options)

    def set_breach(self, obstacle: SupportsIndex, seconds: float | None = None) -> None:
        """Sets the seconds that breaking an obstacle takes, as it is damaged. Without any, it cannot be broken."""
        call(31, self._handle, obstacle, seconds)

    def set_obstacle_hidden(self, obstacle: SupportsIndex, team: SupportsIndex, hidden: bool) -> None:
        """Hides an obstacle from a team, whose paths ignore it until they see it, or reveals it."""
        call(32, self._handle, obstacle, team, hidden)

    def set_obstacle_low(self, obstacle: SupportsIndex, low: bool) -> None:
        """Has shots pass over an obstacle, or stop at it again."""
        call(33, self._handle, obstacle, low)

    def place_gate(self, shape: Shape, teams: ArrayLike) -> int:
        """Places an obstacle that does not exist for some teams, and gives its id."""
        return call(34, self._handle, shape, teams)

    def set_gate(self, gate: SupportsIndex, teams: ArrayLike) -> None:
        """Opens a gate to some teams, and shuts it to all others."""
        call(35, self._handle, gate, teams)

    def remove_obstacle(self, obstacle: SupportsIndex) -> None:
        """Removes an obstacle or a gate."""
        call(36, self._handle, obstacle)

    def add_link(self, **link: Unpack[LinkOptions]) -> int:
        """Adds a ladder, drop or teleporter, and gives its id."""
        return call(37, self._handle, link)

    def set_link_open(self, link: SupportsIndex, open: bool) -> None:
        """Opens or closes a link. Units that are on it finish crossing."""
        call(38, self._handle, link, open)

    def remove_link(self, link: SupportsIndex) -> None:
        """Removes a link. Units that are on it finish crossing."""
        call(39, self._handle, link)

    def add_avoidance(self, team: SupportsIndex, shape: Shape, cost: float) -> int:
        """Has a team's paths go up to `cost` cells farther to spare a unit one cell inside an area. Gives its id."""
        return call(40, self._handle, team, shape, cost)

    def remove_avoidance(self, area: SupportsIndex) -> None:
        """Removes an area to avoid."""
        call(41, self._handle, area)

    @property
    def size(self) -> tuple[int, int]:
        """The map's width and height in cells."""
        return call(42, self._handle)

    def cell_terrains(self) -> NDArray[np.uint8]:
        """A copy of every cell's terrain index, row by row from the north. A solid cell has 255."""
        return call(43, self._handle)

    def cell_heights(self) -> NDArray[np.float32]:
        """A copy of every cell's height, row by row from the north."""
        return call(44, self._handle)

    def class_of(self, kind: SupportsIndex) -> UnitClass:
        """A class's properties."""
        return call(45, self._handle, kind)

    def obstacle(self, id: SupportsIndex) -> Obstacle:
        """One obstacle, as it is now."""
        return call(46, self._handle, id)

    def bridges(self) -> list[Bridge]:
        """Every bridge, fallen or not, in the order added."""
        return call(47, self._handle)

    def obstacles(self) -> list[Obstacle]:
        """Every obstacle and gate."""
        return call(48, self._handle)

    def links(self) -> list[Link]:
        """Every link, open or closed."""
        return call(49, self._handle)

    def check_site(self, shape: Shape, rise: float) -> Site:
        """Whether a building would stand on open ground whose heights differ by at most `rise`, or else why not."""
        return call(50, self._handle, shape, rise)

    def site_report(self, shape: Shape, rise: float) -> SiteReport:
        """The same, with the cell or the obstacle that is in the way."""
        return call(51, self._handle, shape, rise)


class Sim(SimBase):
    """Moves armies: takes orders, plans, steers, and reports how each order ends. Its columns share one order of
    rows, which any change to it may alter."""

    def __init__(self, level: Level, **config: Unpack[Config]) -> None:
        """A simulation with no units, on a copy of a level that has a class."""
        self._handle = call(9, level._handle, config)

    @classmethod
    def restore(cls, snapshot: bytes, **config: Unpack[Config]) -> Self:
        """The simulation that a snapshot holds, in which all ids stay valid. Of `config`, only the threads count."""
        return cls._wrap(call(10, None, snapshot, config))

    def tick(self) -> list[UnitEvent]:
        """Advances by one tick, and gives the events since the last."""
        return call(11, self._handle)

    def advance(self, ticks: SupportsIndex | None = None) -> EventColumns:
        """Advances by some ticks, or by one, and gives their events as arrays. Use it where there may be thousands."""
        return call(12, self._handle, ticks)

    def event_columns(self) -> EventColumns:
        """The last tick's events again, as arrays."""
        return call(13, self._handle)

    @property
    def ticks(self) -> int:
        """The number of ticks so far."""
        return call(14, self._handle)

    @property
    def tick_hz(self) -> float:
        """The ticks in a second of game time."""
        return call(15, self._handle)

    @property
    def threads(self) -> int:
        """The threads that it works on, the calling one included."""
        return call(16, self._handle)

    def stats(self) -> Stats:
        """What the last tick did."""
        return call(17, self._handle)

    def checksum(self) -> int:
        """A hash of the whole state, for lockstep peers to compare. It is the same on every platform."""
        return call(18, self._handle)

    def save(self) -> bytes:
        """A snapshot of the whole simulation, its map included."""
        return call(19, self._handle)

    def clone(self) -> Self:
        """A copy, which goes on as the original would. Ids hold in both, and they share their threads."""
        return self._wrap(call(20, self._handle))

    def add_class(self, **options: Unpack[ClassOptions]) -> int:
        """Adds a kind of unit, and gives its id."""
        return call(21, self._handle, options)

    def set_terrain(self, rect: Area, terrain: Terrain) -> None:
        """Sets the terrain of some cells."""
        call(22, self._handle, rect, terrain)

    def set_height(self, rect: Area, height: float) -> None:
        """Sets the height of the ground in some cells."""
        call(23, self._handle, rect, height)

    def set_solid(self, rect: Area, solid: bool) -> None:
        """Removes or restores the ground in some cells."""
        call(24, self._handle, rect, solid)

    def add_ramp(self, rect: Area, axis: Axis) -> None:
        """Slopes some cells evenly between those just before and just after them."""
        call(25, self._handle, rect, axis)

    def set_low(self, rect: Area, low: bool) -> None:
        """Has shots pass over the solid ones of some cells, as over a chasm, or stop at them again."""
        call(26, self._handle, rect, low)

    def add_bridge(self, rect: Area, height: float) -> int:
        """Adds a level deck over some cells, and gives its id."""
        return call(27, self._handle, rect, height)

    def destroy_bridge(self, bridge: SupportsIndex) -> None:
        """Removes a bridge's deck. Units on it drop to the ground, or leave the simulation."""
        call(28, self._handle, bridge)

    def repair_bridge(self, bridge: SupportsIndex) -> None:
        """Puts a bridge's deck back."""
        call(29, self._handle, bridge)

    def place_obstacle(self, shape: Shape, **options: Unpack[ObstacleOptions]) -> int:
        """Places an obstacle, and gives its id."""
        return call(30, self._handle, shape, options)

    def set_breach(self, obstacle: SupportsIndex, seconds: float | None = None) -> None:
        """Sets the seconds that breaking an obstacle takes, as it is damaged. Without any, it cannot be broken."""
        call(31, self._handle, obstacle, seconds)

    def set_obstacle_hidden(self, obstacle: SupportsIndex, team: SupportsIndex, hidden: bool) -> None:
        """Hides an obstacle from a team, whose paths ignore it until they see it, or reveals it."""
        call(32, self._handle, obstacle, team, hidden)

    def set_obstacle_low(self, obstacle: SupportsIndex, low: bool) -> None:
        """Has shots pass over an obstacle, or stop at it again."""
        call(33, self._handle, obstacle, low)

    def place_gate(self, shape: Shape, teams: ArrayLike) -> int:
        """Places an obstacle that does not exist for some teams, and gives its id."""
        return call(34, self._handle, shape, teams)

    def set_gate(self, gate: SupportsIndex, teams: ArrayLike) -> None:
        """Opens a gate to some teams, and shuts it to all others."""
        call(35, self._handle, gate, teams)

    def remove_obstacle(self, obstacle: SupportsIndex) -> None:
        """Removes an obstacle or a gate."""
        call(36, self._handle, obstacle)

    def add_link(self, **link: Unpack[LinkOptions]) -> int:
        """Adds a ladder, drop or teleporter, and gives its id."""
        return call(37, self._handle, link)

    def set_link_open(self, link: SupportsIndex, open: bool) -> None:
        """Opens or closes a link. Units that are on it finish crossing."""
        call(38, self._handle, link, open)

    def remove_link(self, link: SupportsIndex) -> None:
        """Removes a link. Units that are on it finish crossing."""
        call(39, self._handle, link)

    def add_avoidance(self, team: SupportsIndex, shape: Shape, cost: float) -> int:
        """Has a team's paths go up to `cost` cells farther to spare a unit one cell inside an area. Gives its id."""
        return call(40, self._handle, team, shape, cost)

    def remove_avoidance(self, area: SupportsIndex) -> None:
        """Removes an area to avoid."""
        call(41, self._handle, area)

    @property
    def size(self) -> tuple[int, int]:
        """The map's width and height in cells."""
        return call(42, self._handle)

    def cell_terrains(self) -> NDArray[np.uint8]:
        """A copy of every cell's terrain index, row by row from the north. A solid cell has 255."""
        return call(43, self._handle)

    def cell_heights(self) -> NDArray[np.float32]:
        """A copy of every cell's height, row by row from the north."""
        return call(44, self._handle)

    def class_of(self, kind: SupportsIndex) -> UnitClass:
        """A class's properties."""
        return call(45, self._handle, kind)

    def obstacle(self, id: SupportsIndex) -> Obstacle:
        """One obstacle, as it is now."""
        return call(46, self._handle, id)

    def bridges(self) -> list[Bridge]:
        """Every bridge, fallen or not, in the order added."""
        return call(47, self._handle)

    def obstacles(self) -> list[Obstacle]:
        """Every obstacle and gate."""
        return call(48, self._handle)

    def links(self) -> list[Link]:
        """Every link, open or closed."""
        return call(49, self._handle)

    def check_site(self, shape: Shape, rise: float) -> Site:
        """Whether a building would stand on open ground whose heights differ by at most `rise`, or else why not."""
        return call(50, self._handle, shape, rise)

    def site_report(self, shape: Shape, rise: float) -> SiteReport:
        """The same, with the cell or the obstacle that is in the way."""
        return call(51, self._handle, shape, rise)

    def find_path(self, kind: SupportsIndex, from_: Point, to: Point, **options: Unpack[PathOptions]) -> Path:
        """A path for a class, which ignores the units. Either point may be blocked or off the map."""
        return call(52, self._handle, kind, from_, to, options)

    def find_paths(self, kind: SupportsIndex, starts: ArrayLike, goals: ArrayLike, **options: Unpack[PathOptions]) -> Paths:
        """A path from each of `starts` to the one of `goals` with its index, solved as one batch."""
        return call(53, self._handle, kind, starts, goals, options)

    def travel_times(self, kind: SupportsIndex, from_: Point, to: ArrayLike, team: SupportsIndex | None = None) -> NDArray[np.float32]:
        """The seconds from one point to each of many, or infinity where there is no way."""
        return call(54, self._handle, kind, from_, to, team)

    def reachable(self, kind: SupportsIndex, from_: Point, to: Point, team: SupportsIndex | None = None) -> bool:
        """Whether a class's path would end at `to` itself. Without a team, every gate is shut. It needs no search."""
        return call(55, self._handle, kind, from_, to, team)

    def is_shot_clear(self, from_: Point, to: Point, target: SupportsIndex | None = None) -> bool:
        """Whether a shot between two places passes no solid cell, no obstacle but its target, and no higher ground, but
        for what is low. For a unit, add half of its body height to its position."""
        return call(56, self._handle, from_, to, target)

    def are_shots_clear(self, starts: ArrayLike, ends: ArrayLike) -> NDArray[np.uint8]:
        """The same for many shots, as 1 or 0. Each of `starts` and `ends` is x, y and height."""
        return call(57, self._handle, starts, ends)

    def nearest_clear(self, kind: SupportsIndex, point: Point) -> tuple[float, float, float] | None:
        """The clear place that is closest to a point, unless the class has no place on the map."""
        return call(58, self._handle, kind, point)

    def reach_along(self, kind: SupportsIndex, from_: Point, to: Point, team: SupportsIndex | None = None) -> tuple[float, float, float] | None:
        """How far a class gets on a straight line, unless it does not fit at the start."""
        return call(59, self._handle, kind, from_, to, team)

    def would_cut_off(self, shape: Shape, kind: SupportsIndex, from_: Point, to: Point, team: SupportsIndex | None = None) -> bool:
        """Whether an obstacle would leave a class no way between two points that it has now."""
        return call(60, self._handle, shape, kind, from_, to, team)

    def spawn(self, kind: SupportsIndex, team: SupportsIndex, at: Point) -> int:
        """Adds an idle unit of a class at a point, or at the closest clear place. Units of one team are friends."""
        return call(61, self._handle, kind, team, at)

    def spawn_near(self, kind: SupportsIndex, team: SupportsIndex, at: Point, count: SupportsIndex) -> NDArray[np.uint64]:
        """Adds idle units on the free places that are nearest to a point by foot."""
        return call(62, self._handle, kind, team, at, count)

    def spawn_beside(self, kind: SupportsIndex, team: SupportsIndex, obstacle: SupportsIndex, towards: Point, count: SupportsIndex) -> NDArray[np.uint64]:
        """Adds idle units beside a building, on the side towards a point and connected to it."""
        return call(63, self._handle, kind, team, obstacle, towards, count)

    def spawn_in(self, kind: SupportsIndex, team: SupportsIndex, area: Area, count: SupportsIndex) -> NDArray[np.uint64]:
        """Adds idle units spread over an area."""
        return call(64, self._handle, kind, team, area, count)

    def position(self, unit: SupportsIndex) -> tuple[float, float, float]:
        """Where a unit stands."""
        return call(65, self._handle, unit)

    def goal(self, unit: SupportsIndex) -> tuple[float, float, float] | None:
        """Where a unit's order takes it, if it has one and that is known yet."""
        return call(66, self._handle, unit)

    def path(self, unit: SupportsIndex) -> list[tuple[float, float, float]]:
        """What is left of a unit's path, from where it stands."""
        return call(67, self._handle, unit)

    def deck(self, unit: SupportsIndex) -> int | None:
        """The bridge whose deck a unit is on, if any."""
        return call(68, self._handle, unit)

    def order_of(self, unit: SupportsIndex) -> UnitOrder | None:
        """The order that a unit is on, if any."""
        return call(69, self._handle, unit)

    def orders_of(self, unit: SupportsIndex) -> list[UnitOrder]:
        """That order, and then those that are queued."""
        return call(70, self._handle, unit)

    def order_targets(self, unit: SupportsIndex, order: SupportsIndex) -> list[Target]:
        """The targets of one of a unit's orders."""
        return call(71, self._handle, unit, order)

    def waits_for(self, unit: SupportsIndex) -> Wait | None:
        """Whom a unit waits for, why and for how long, if it is held up."""
        return call(72, self._handle, unit)

    def crossing(self, unit: SupportsIndex) -> Crossing | None:
        """Which link a unit is crossing and how far along it is, if it is on one."""
        return call(73, self._handle, unit)

    def speed_factor(self, unit: SupportsIndex) -> float:
        """The factor on a unit's speed."""
        return call(74, self._handle, unit)

    def is_unseen(self, unit: SupportsIndex, team: SupportsIndex) -> bool:
        """Whether a unit is hidden from a team."""
        return call(75, self._handle, unit, team)

    @property
    def count(self) -> int:
        """The number of units, and so of rows."""
        return call(76, self._handle)

    def row_of(self, unit: SupportsIndex) -> int | None:
        """A unit's row, unless it has left the simulation."""
        return call(77, self._handle, unit)

    def rows_of(self, units: Ids) -> NDArray[np.int32]:
        """The row of each of some units, or -1 for one that has left the simulation."""
        return call(78, self._handle, units)

    @property
    def ids(self) -> NDArray[np.uint64]:
        """Who is in each row."""
        return call(79, self._handle)

    @property
    def classes(self) -> NDArray[np.uint64]:
        """The class of each row."""
        return call(80, self._handle)

    @property
    def teams(self) -> NDArray[np.uint32]:
        """The team of each row."""
        return call(81, self._handle)

    @property
    def positions(self) -> NDArray[np.float32]:
        """x and y of each row."""
        return call(82, self._handle)

    @property
    def heights(self) -> NDArray[np.float32]:
        """The height of each row's feet."""
        return call(83, self._handle)

    @property
    def headings(self) -> NDArray[np.float32]:
        """x and y of where each row faces, as a vector of length 1."""
        return call(84, self._handle)

    @property
    def velocities(self) -> NDArray[np.float32]:
        """x and y of how each row moved in the last tick, in cells a second."""
        return call(85, self._handle)

    @property
    def states(self) -> NDArray[np.uint8]:
        """What each row is doing, as an index into the state names."""
        return call(86, self._handle)

    @property
    def user_data(self) -> NDArray[np.uint64]:
        """The game's own number for each row."""
        return call(87, self._handle)

    def order_columns(self) -> OrderColumns:
        """The order that each row is on."""
        return call(88, self._handle)

    def interpolated(self, share: float) -> NDArray[np.float32]:
        """x, y and height of each row, a share from 0 to 1 of the way through the last tick. A teleport does not slide."""
        return call(89, self._handle, share)

    def teleport(self, unit: SupportsIndex, to: Point) -> None:
        """Sets a unit down at a point, or at the closest clear place. It keeps its order."""
        call(90, self._handle, unit, to)

    def stow(self, units: Ids) -> None:
        """Cancels the units' orders, and takes them off the map, into a transport or a garrison."""
        call(91, self._handle, units)

    def unstow(self, units: Ids, at: Point) -> None:
        """Puts stowed units back, on the free places that are nearest to a point by foot."""
        call(92, self._handle, units, at)

    def set_speed_factor(self, unit: SupportsIndex, factor: float) -> None:
        """Multiplies a unit's speed. At 0 it is rooted, and paths go round it."""
        call(93, self._handle, unit, factor)

    def set_class(self, unit: SupportsIndex, kind: SupportsIndex) -> None:
        """Gives a unit another class, for a siege mode or an upgrade. It keeps its order."""
        call(94, self._handle, unit, kind)

    def set_team(self, unit: SupportsIndex, team: SupportsIndex) -> None:
        """Has a unit change sides. It keeps its order."""
        call(95, self._handle, unit, team)

    def set_heading(self, unit: SupportsIndex, degrees: float) -> None:
        """Turns a unit at once, to so many degrees from +x towards +y."""
        call(96, self._handle, unit, degrees)

    def knock_back(self, unit: SupportsIndex, offset: Point, seconds: float) -> None:
        """Shoves a unit by an offset over so many seconds. Walls and other units stop it."""
        call(97, self._handle, unit, offset, seconds)

    def set_passes_friends(self, unit: SupportsIndex, passes: bool) -> None:
        """Lets a unit and its friends walk through each other, as workers at a mine do."""
        call(98, self._handle, unit, passes)

    def set_user_data(self, unit: SupportsIndex, data: SupportsIndex) -> None:
        """Keeps a number of the game's own on a unit. It is part of snapshots and the checksum."""
        call(99, self._handle, unit, data)

    def set_unseen(self, unit: SupportsIndex, team: SupportsIndex, unseen: bool) -> None:
        """Hides a unit from a team, whose paths ignore it until they meet, or shows it again."""
        call(100, self._handle, unit, team, unseen)

    def order(self, units: Ids, **order: Unpack[Order]) -> int:
        """Gives one order to some units, and returns its id. Each gets a goal of its own, and one event when it ends."""
        return call(101, self._handle, units, order)

    def stop(self, units: Ids) -> None:
        """Cancels the units' orders, and leaves them idle."""
        call(102, self._handle, units)

    def hold(self, units: Ids) -> None:
        """Cancels the units' orders, and has them stand their ground."""
        call(103, self._handle, units)

    def remove(self, units: Ids) -> None:
        """Cancels the units' orders, and takes them out of the simulation."""
        call(104, self._handle, units)

    def drive(self, unit: SupportsIndex, direction: Point) -> None:
        """Cancels a unit's orders, and drives it in a direction. A length of 1 is full speed, and 0 leaves it idle."""
        call(105, self._handle, unit, direction)

    def order_each(self, units: Ids, goals: ArrayLike, **options: Unpack[OrderOptions]) -> NDArray[np.uint64]:
        """Gives each unit an order of its own, to the one of `goals` with its index, and returns their ids. If one is
        refused, those before it stand."""
        return call(106, self._handle, units, goals, options)

    def formation_places(self, units: Ids, **order: Unpack[Order]) -> list[tuple[float, float, float]]:
        """The place that each unit would take under an order with a formation, for a preview."""
        return call(107, self._handle, units, order)

    def units_in_shape(self, shape: Shape, teams: TeamFilter | None = None) -> NDArray[np.uint64]:
        """The units whose discs reach into a circle or a turned rectangle, at any height."""
        return call(108, self._handle, shape, teams)

    def units_in_rect(self, area: Area, teams: TeamFilter | None = None) -> NDArray[np.uint64]:
        """The same for an area."""
        return call(109, self._handle, area, teams)

    def nearest_units(self, to: Point, range: float, count: SupportsIndex, teams: TeamFilter | None = None) -> NDArray[np.uint64]:
        """Up to `count` units whose rims are within `range` of a point, the nearest first."""
        return call(110, self._handle, to, range, count, teams)

    def nearest_rows(self, to: ArrayLike, range: float, count: SupportsIndex, teams: TeamFilter | None = None) -> NDArray[np.int32]:
        """The same for many points: `count` rows of the columns for each, filled up with -1."""
        return call(111, self._handle, to, range, count, teams)

    def nearest_enemies(self, range: float) -> NDArray[np.int32]:
        """For each row, the row of its nearest enemy that it sees within `range` of its rim, or -1."""
        return call(112, self._handle, range)

    def arm(self, units: Ids, **arms: Unpack[ArmsOptions]) -> None:
        """Arms some units, which keep their orders. They guard their posts while idle, and engage on an order with
        `fight`."""
        call(113, self._handle, units, arms)

    def disarm(self, units: Ids) -> None:
        """Takes some units' arms away."""
        call(114, self._handle, units)

    def set_holds_fire(self, unit: SupportsIndex, holds: bool) -> None:
        """Has an armed unit engage nobody, or engage again."""
        call(115, self._handle, unit, holds)

    def set_priority(self, unit: SupportsIndex, priority: SupportsIndex) -> None:
        """Ranks a unit as a target. The enemy whose own and class's priorities have the highest sum is engaged first."""
        call(116, self._handle, unit, priority)

    def set_class_priority(self, kind: SupportsIndex, priority: SupportsIndex) -> None:
        """Ranks a class as targets."""
        call(117, self._handle, kind, priority)

    def set_allied(self, team: SupportsIndex, other: SupportsIndex, allied: bool) -> None:
        """Makes two teams friends, or enemies again."""
        call(118, self._handle, team, other, allied)

    def arms(self, unit: SupportsIndex) -> Arms | None:
        """A unit's arms, if it has any."""
        return call(119, self._handle, unit)

    def holds_fire(self, unit: SupportsIndex) -> bool:
        """Whether a unit holds its fire."""
        return call(120, self._handle, unit)

    def priority(self, unit: SupportsIndex) -> int:
        """A unit's own priority as a target."""
        return call(121, self._handle, unit)

    def class_priority(self, kind: SupportsIndex) -> int:
        """A class's priority as targets."""
        return call(122, self._handle, kind)

    def target(self, unit: SupportsIndex) -> int | None:
        """The enemy that a unit engages. It can strike while it is in range or holding."""
        return call(123, self._handle, unit)

    def target_rows(self) -> NDArray[np.int32]:
        """For each row, the row of the enemy that it engages, or -1."""
        return call(124, self._handle)

    def breach_target(self, unit: SupportsIndex) -> int | None:
        """The obstacle that a unit waits to see broken."""
        return call(125, self._handle, unit)

    def are_friends(self, team: SupportsIndex, other: SupportsIndex) -> bool:
        """Whether two teams are one, or allied."""
        return call(126, self._handle, team, other)

    def alliances(self) -> list[tuple[int, int]]:
        """Each pair of allied teams."""
        return call(127, self._handle)

    @classmethod
    def replay(cls, recording: bytes, ticks: SupportsIndex | None = None, **config: Unpack[Config]) -> Self:
        """The simulation that a recording has after so many of its ticks, or else at its end. Of `config`, only the
        threads count."""
        return cls._wrap(call(131, None, recording, ticks, config))

    def start_recording(self, checksum_interval: SupportsIndex) -> None:
        """Records all that is done to it from now on, with its checksum every so many ticks. With 0 it keeps only a last
        one."""
        call(135, self._handle, checksum_interval)

    def stop_recording(self) -> bytes | None:
        """Stops recording, and gives what has been recorded, if anything."""
        return call(136, self._handle)

    def apply(self, packets: bytes) -> list[Applied]:
        """Applies the commands of some packets that lie end to end. They may come from anyone: bad bytes are refused
        whole. Units that have gone since are left out, and a command that is refused does not stop the rest."""
        return call(137, self._handle, packets)

    def recording(self) -> bytes | None:
        """The recording so far, which goes on. Written to a file, it plays in the `warpath` command."""
        return call(138, self._handle)

    def are_orders_of(self, packets: bytes, team: SupportsIndex) -> bool:
        """Whether some packets hold nothing but orders, none of them to a unit of another team. A game that does not
        trust a player asks this before it applies that player's packet."""
        return call(139, self._handle, packets, team)


class Commands(World):
    """Takes the calls that change a `Sim`, and keeps them for a packet. Their ids and ranges are checked when they
    are applied."""

    def add_class(self, **options: Unpack[ClassOptions]) -> None:
        """Adds a kind of unit, and gives its id."""
        call(21, self._handle, options)

    def set_terrain(self, rect: Area, terrain: Terrain) -> None:
        """Sets the terrain of some cells."""
        call(22, self._handle, rect, terrain)

    def set_height(self, rect: Area, height: float) -> None:
        """Sets the height of the ground in some cells."""
        call(23, self._handle, rect, height)

    def set_solid(self, rect: Area, solid: bool) -> None:
        """Removes or restores the ground in some cells."""
        call(24, self._handle, rect, solid)

    def add_ramp(self, rect: Area, axis: Axis) -> None:
        """Slopes some cells evenly between those just before and just after them."""
        call(25, self._handle, rect, axis)

    def set_low(self, rect: Area, low: bool) -> None:
        """Has shots pass over the solid ones of some cells, as over a chasm, or stop at them again."""
        call(26, self._handle, rect, low)

    def add_bridge(self, rect: Area, height: float) -> None:
        """Adds a level deck over some cells, and gives its id."""
        call(27, self._handle, rect, height)

    def destroy_bridge(self, bridge: SupportsIndex) -> None:
        """Removes a bridge's deck. Units on it drop to the ground, or leave the simulation."""
        call(28, self._handle, bridge)

    def repair_bridge(self, bridge: SupportsIndex) -> None:
        """Puts a bridge's deck back."""
        call(29, self._handle, bridge)

    def place_obstacle(self, shape: Shape, **options: Unpack[ObstacleOptions]) -> None:
        """Places an obstacle, and gives its id."""
        call(30, self._handle, shape, options)

    def set_breach(self, obstacle: SupportsIndex, seconds: float | None = None) -> None:
        """Sets the seconds that breaking an obstacle takes, as it is damaged. Without any, it cannot be broken."""
        call(31, self._handle, obstacle, seconds)

    def set_obstacle_hidden(self, obstacle: SupportsIndex, team: SupportsIndex, hidden: bool) -> None:
        """Hides an obstacle from a team, whose paths ignore it until they see it, or reveals it."""
        call(32, self._handle, obstacle, team, hidden)

    def set_obstacle_low(self, obstacle: SupportsIndex, low: bool) -> None:
        """Has shots pass over an obstacle, or stop at it again."""
        call(33, self._handle, obstacle, low)

    def place_gate(self, shape: Shape, teams: ArrayLike) -> None:
        """Places an obstacle that does not exist for some teams, and gives its id."""
        call(34, self._handle, shape, teams)

    def set_gate(self, gate: SupportsIndex, teams: ArrayLike) -> None:
        """Opens a gate to some teams, and shuts it to all others."""
        call(35, self._handle, gate, teams)

    def remove_obstacle(self, obstacle: SupportsIndex) -> None:
        """Removes an obstacle or a gate."""
        call(36, self._handle, obstacle)

    def add_link(self, **link: Unpack[LinkOptions]) -> None:
        """Adds a ladder, drop or teleporter, and gives its id."""
        call(37, self._handle, link)

    def set_link_open(self, link: SupportsIndex, open: bool) -> None:
        """Opens or closes a link. Units that are on it finish crossing."""
        call(38, self._handle, link, open)

    def remove_link(self, link: SupportsIndex) -> None:
        """Removes a link. Units that are on it finish crossing."""
        call(39, self._handle, link)

    def add_avoidance(self, team: SupportsIndex, shape: Shape, cost: float) -> None:
        """Has a team's paths go up to `cost` cells farther to spare a unit one cell inside an area. Gives its id."""
        call(40, self._handle, team, shape, cost)

    def remove_avoidance(self, area: SupportsIndex) -> None:
        """Removes an area to avoid."""
        call(41, self._handle, area)

    def spawn(self, kind: SupportsIndex, team: SupportsIndex, at: Point) -> None:
        """Adds an idle unit of a class at a point, or at the closest clear place. Units of one team are friends."""
        call(61, self._handle, kind, team, at)

    def spawn_near(self, kind: SupportsIndex, team: SupportsIndex, at: Point, count: SupportsIndex) -> None:
        """Adds idle units on the free places that are nearest to a point by foot."""
        call(62, self._handle, kind, team, at, count)

    def spawn_beside(self, kind: SupportsIndex, team: SupportsIndex, obstacle: SupportsIndex, towards: Point, count: SupportsIndex) -> None:
        """Adds idle units beside a building, on the side towards a point and connected to it."""
        call(63, self._handle, kind, team, obstacle, towards, count)

    def spawn_in(self, kind: SupportsIndex, team: SupportsIndex, area: Area, count: SupportsIndex) -> None:
        """Adds idle units spread over an area."""
        call(64, self._handle, kind, team, area, count)

    def teleport(self, unit: SupportsIndex, to: Point) -> None:
        """Sets a unit down at a point, or at the closest clear place. It keeps its order."""
        call(90, self._handle, unit, to)

    def stow(self, units: Ids) -> None:
        """Cancels the units' orders, and takes them off the map, into a transport or a garrison."""
        call(91, self._handle, units)

    def unstow(self, units: Ids, at: Point) -> None:
        """Puts stowed units back, on the free places that are nearest to a point by foot."""
        call(92, self._handle, units, at)

    def set_speed_factor(self, unit: SupportsIndex, factor: float) -> None:
        """Multiplies a unit's speed. At 0 it is rooted, and paths go round it."""
        call(93, self._handle, unit, factor)

    def set_class(self, unit: SupportsIndex, kind: SupportsIndex) -> None:
        """Gives a unit another class, for a siege mode or an upgrade. It keeps its order."""
        call(94, self._handle, unit, kind)

    def set_team(self, unit: SupportsIndex, team: SupportsIndex) -> None:
        """Has a unit change sides. It keeps its order."""
        call(95, self._handle, unit, team)

    def set_heading(self, unit: SupportsIndex, degrees: float) -> None:
        """Turns a unit at once, to so many degrees from +x towards +y."""
        call(96, self._handle, unit, degrees)

    def knock_back(self, unit: SupportsIndex, offset: Point, seconds: float) -> None:
        """Shoves a unit by an offset over so many seconds. Walls and other units stop it."""
        call(97, self._handle, unit, offset, seconds)

    def set_passes_friends(self, unit: SupportsIndex, passes: bool) -> None:
        """Lets a unit and its friends walk through each other, as workers at a mine do."""
        call(98, self._handle, unit, passes)

    def set_user_data(self, unit: SupportsIndex, data: SupportsIndex) -> None:
        """Keeps a number of the game's own on a unit. It is part of snapshots and the checksum."""
        call(99, self._handle, unit, data)

    def set_unseen(self, unit: SupportsIndex, team: SupportsIndex, unseen: bool) -> None:
        """Hides a unit from a team, whose paths ignore it until they meet, or shows it again."""
        call(100, self._handle, unit, team, unseen)

    def order(self, units: Ids, **order: Unpack[Order]) -> None:
        """Gives one order to some units, and returns its id. Each gets a goal of its own, and one event when it ends."""
        call(101, self._handle, units, order)

    def stop(self, units: Ids) -> None:
        """Cancels the units' orders, and leaves them idle."""
        call(102, self._handle, units)

    def hold(self, units: Ids) -> None:
        """Cancels the units' orders, and has them stand their ground."""
        call(103, self._handle, units)

    def remove(self, units: Ids) -> None:
        """Cancels the units' orders, and takes them out of the simulation."""
        call(104, self._handle, units)

    def drive(self, unit: SupportsIndex, direction: Point) -> None:
        """Cancels a unit's orders, and drives it in a direction. A length of 1 is full speed, and 0 leaves it idle."""
        call(105, self._handle, unit, direction)

    def order_each(self, units: Ids, goals: ArrayLike, **options: Unpack[OrderOptions]) -> None:
        """Gives each unit an order of its own, to the one of `goals` with its index, and returns their ids. If one is
        refused, those before it stand."""
        call(106, self._handle, units, goals, options)

    def arm(self, units: Ids, **arms: Unpack[ArmsOptions]) -> None:
        """Arms some units, which keep their orders. They guard their posts while idle, and engage on an order with
        `fight`."""
        call(113, self._handle, units, arms)

    def disarm(self, units: Ids) -> None:
        """Takes some units' arms away."""
        call(114, self._handle, units)

    def set_holds_fire(self, unit: SupportsIndex, holds: bool) -> None:
        """Has an armed unit engage nobody, or engage again."""
        call(115, self._handle, unit, holds)

    def set_priority(self, unit: SupportsIndex, priority: SupportsIndex) -> None:
        """Ranks a unit as a target. The enemy whose own and class's priorities have the highest sum is engaged first."""
        call(116, self._handle, unit, priority)

    def set_class_priority(self, kind: SupportsIndex, priority: SupportsIndex) -> None:
        """Ranks a class as targets."""
        call(117, self._handle, kind, priority)

    def set_allied(self, team: SupportsIndex, other: SupportsIndex, allied: bool) -> None:
        """Makes two teams friends, or enemies again."""
        call(118, self._handle, team, other, allied)

    def __init__(self) -> None:
        """An empty list."""
        self._handle = call(132, None)

    def take_packet(self) -> bytes:
        """Empties the list into one packet of bytes."""
        return call(133, self._handle)

    def clone(self) -> Self:
        """A copy."""
        return self._wrap(call(134, self._handle))


__all__ = [
    "NO_ID",
    "Aim",
    "Area",
    "FormationShape",
    "Ids",
    "Point",
    "Target",
    "Terrain",
    "UnitState",
    "EventKind",
    "Reason",
    "PathStatus",
    "Config",
    "UnitEvent",
    "EventColumns",
    "Stats",
    "ClassOptions",
    "Axis",
    "Shape",
    "ObstacleOptions",
    "LinkOptions",
    "UnitClass",
    "Obstacle",
    "Bridge",
    "Link",
    "Site",
    "SiteReport",
    "PathOptions",
    "PathLink",
    "PathBreach",
    "Path",
    "Paths",
    "UnitOrder",
    "WaitReason",
    "Wait",
    "Crossing",
    "OrderColumns",
    "Formation",
    "Order",
    "OrderOptions",
    "TeamFilter",
    "ArmsOptions",
    "Arms",
    "UnitDifference",
    "Difference",
    "Applied",
    "state_names",
    "event_names",
    "reason_names",
    "path_status_names",
    "version",
    "lockstep_version",
    "diff",
    "Level",
    "Sim",
    "Commands",
]
