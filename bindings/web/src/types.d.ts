/** x and y in cells. x runs east, and y south. */
export type Pair = readonly [number, number];
/** x, y and height. */
export type Place = [number, number, number];
/** Without a height, the topmost usable layer there. With one, the layer nearest to it. */
export type Point = Pair | Readonly<Place>;
/** x, y, width and height. */
export type Area = readonly [number, number, number, number];
/** The low 32 bits of an id are a small index, which no two live ids of one kind share. */
export type Ids = readonly bigint[] | BigUint64Array;
export type Axis = "x" | "y";
/** A name, or an index: 0 to 3 are those four, and 4 to 31 the game's own. */
export type Terrain = "ground" | "water" | "rough" | "road" | number;
/** A circle, or a rectangle turned by degrees from +x towards +y. */
export type Shape = { centre: Pair; radius: number } | { centre: Pair; size: Pair; degrees?: number };

/** What a refused call throws. It has changed nothing. */
export interface WarpathError extends Error {
  name: "WarpathError";
  /** The library's `ErrorKind`, such as "InvalidValue", "UnknownId" or "NoRoom". */
  kind: string;
}

/** Lockstep peers must agree on both. */
export interface Config {
  /** Ticks a second. The default is 20. */
  tickHz?: number;
  /** The planning work, in about expanded nodes, after which a tick leaves paths for the next. */
  planBudget?: number;
}

export interface ClassOptions {
  radius: number;
  /** In cells a second. */
  speed: number;
  /** The greatest rise or drop that it crosses between two cells. The default is 0.5. */
  maxStep?: number;
  /** The headroom that it needs under a deck. The default is 2. */
  height?: number;
  /** Speed factors. 0 keeps it out, which is the default for water. */
  speedOn?: Partial<Record<Terrain, number>>;
  /** The default is the radius squared. */
  mass?: number;
  /** In cells a second, each second. */
  acceleration?: number;
  /** In degrees a second. With it, the unit moves only along its heading. */
  turnRate?: number;
  turnRadius?: number;
  reverseSpeed?: number;
  flying?: boolean;
}

/** A ladder, drop or teleporter. */
export interface LinkOptions {
  from: Point;
  to: Point;
  seconds: number;
  bothWays?: boolean;
  /** The default is all. */
  classes?: Ids;
}

export interface Link {
  id: bigint;
  from: Pair;
  to: Pair;
  seconds: number;
  bothWays: boolean;
  open: boolean;
}

export interface Bridge {
  id: bigint;
  rect: Area;
  height: number;
  intact: boolean;
}

export interface Obstacle {
  id: bigint;
  centre: Pair;
  /** A circle gives its diameter twice. */
  size: Pair;
  degrees: number;
  round: boolean;
  /** The teams that pass it, if it is a gate. */
  openTo: number[] | undefined;
}

export type Site = "fits" | "off_map" | "solid" | "water" | "uneven" | "obstacle";

export interface PathOptions {
  /** Stops as soon as the goal is this near. */
  within?: number;
  /** Passes this team's gates, and keeps out of the areas that it avoids. */
  team?: number;
  /** Asks for the grid optimum itself, unsmoothed, which is far slower. */
  exact?: boolean;
}

export interface Path {
  status: "found" | "nearest" | "failed" | "blocked";
  /** The travel time in seconds. */
  cost: number;
  points: Place[];
}

/** A point, or the id of an obstacle. */
export type Target = Point | bigint;

export interface Formation {
  /** A name, or the game's own slots, each as cells forward and cells to the right. */
  shape: "line" | "column" | "square" | "wedge" | "keep" | readonly Pair[];
  /** Of a line. The default is 1. */
  ranks?: number;
  /** Between centres. The default is 2.5 radii of the largest member. */
  spacing?: number;
  /** Classes for the foremost slots, and for the rearmost. */
  inFront?: Ids;
  behind?: Ids;
}

export type Order = (
  | { moveTo: Point; formation?: Formation }
  | { follow: bigint }
  | { obstacle: bigint }
  | { flee: Pair; distance: number }
  | { nearestOf: readonly Target[] }
  | { patrol: readonly Target[] }
) & {
  /** Stops as soon as the target is this near. */
  within?: number;
  /** A follower backs off to this gap. */
  beyond?: number;
  /** The heading to end with, in degrees from +x towards +y. */
  facing?: number;
  /** Keeps to the pace of the group's slowest unit. */
  keepTogether?: boolean;
  /** Follows the units' earlier orders, instead of cancelling them. */
  queued?: boolean;
};

/** Every order ends in exactly one event for each of its units. */
export interface UnitEvent {
  unit: bigint;
  kind: "arrived" | "nearest" | "cancelled" | "target_lost" | "failed" | "lost_ground";
  /** The order that it ends, if the unit had one. */
  order: bigint | undefined;
  /** Why it came no nearer. */
  reason: "no_way" | "barred" | "no_room" | undefined;
  /** The nearest of the units that barred its way. */
  blocker: bigint | undefined;
  /** The index of the order's target that it was going to. */
  target: number | undefined;
}

export interface UnitOrder {
  id: bigint;
  /** Undefined until it has chosen the nearest of several targets. */
  aim: { point: Pair } | { unit: bigint } | { obstacle: bigint } | { awayFrom: Pair } | undefined;
  within: number;
  /** The number of orders that are queued behind it. */
  queued: number;
}

export type UnitState =
  "idle" | "holding" | "planning" | "moving" | "queued" | "blocked" | "driven" | "in_range" | "crossing" | "stowed";

/** The default is every team. */
export type TeamFilter = { only: number } | { except: number };

export interface Crossing {
  /** Undefined if it has been removed meanwhile. */
  link: bigint | undefined;
  /** From 0 to 1. */
  progress: number;
  from: Place;
  to: Place;
}

/** What the last tick did. */
export interface Stats {
  /** Paths solved. */
  searches: number;
  /** Units whose position changed. */
  moving: number;
  /** Units that still wait for a path. */
  waiting: number;
}
