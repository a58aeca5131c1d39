// What the page and the worker tell each other. Lengths are in cells.

type FormationShape = "line" | "column" | "square" | "wedge";

/** What the player tells the selected units. */
interface Wish {
  to: Pair;
  /** The unit under the pointer, which its enemies attack. */
  victim?: bigint;
  formation?: { shape: FormationShape; facing: number };
  queued: boolean;
  /** Whether they fight those that they meet, while the fight is on. */
  fights: boolean;
}

/** A building, a gate or a piece of a palisade. */
interface Structure extends Obstacle {
  id: bigint;
  /** The layers of the decks that it reaches onto. */
  decks: number[];
  /** From 0 to 1. */
  damage: number;
}

/** Where a unit has died. */
interface Death {
  at: Pair;
  radius: number;
  team: number;
  drowned: boolean;
  tick: number;
}

/** The units, as columns that share one order. */
interface Columns {
  ids: BigUint64Array;
  /** x, y and height, before the last tick and after it. */
  from: Float32Array;
  to: Float32Array;
  /** x and y of a vector. */
  headings: Float32Array;
  kinds: Uint8Array;
  teams: Uint8Array;
  selected: Uint8Array;
  /** From 0 to 1. */
  health: Float32Array;
}

/** All that the page shows. */
interface GameReport extends Columns {
  /** How many requests it takes into account. */
  handled: number;
  /** Goes up with each scene that is loaded. */
  round: number;
  notice?: string;
  ticks: number;
  /** What the library took for a tick of late, in milliseconds. */
  tickTime?: number;
  moving: number;
  drowned: number;
  fighting: boolean;
  victory?: { team: number; survivors: number };
  /** x and y of each shot's two ends. */
  shots: number[];
  deaths: Death[];
  /** Of some of the selected units: the row, and the corners that lie ahead. */
  paths: { row: number; corners: number[][] }[];
  /** Each chain of targets that selected units have been given. */
  waypoints: Pair[][];
  /** The places of the formation that was last asked about. */
  ghosts: { at: Pair; radius: number }[];
  /** These two come only when they have changed. */
  ground?: { size: Pair; terrains: Uint8Array; heights: Float32Array; changed: Rect };
  works?: { decks: Deck[]; structures: Structure[]; links: Link[] };
}
