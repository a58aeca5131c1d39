// What the recorder tells the page. A `BlobNumber` names one of the page's compressed blobs.

type BlobNumber = number;

interface Manifest {
  title: string;
  level: LevelRecord;
  /** Each unit's number, by slot: the place that it keeps in every list. Numbers are used again, and slots are not. */
  numbers: number[];
  /** Oldest first. Each begins with the last tick of the one before. */
  reels: Reel[];
}

/** A thing, the first version of the map with it, and the first without. */
type Span<T> = [T, number, number | null];

interface LevelRecord {
  size: Pair;
  tickHz: number;
  classes: UnitClass[];
  /** The first tick of each version of the map. */
  versions: number[];
  ground: { heightPrecision: number; patches: Patch[] };
  structures: { decks: Span<Deck>[]; obstacles: Span<Obstacle>[]; links: Span<Link>[] };
  /** By class. Empty if the game recorded none. */
  navigations: { firstVersion: number; offset: Pair; portalPrecision: number; blob: BlobNumber }[];
}

/** The first patch covers the whole map. */
interface Patch {
  version: number;
  rect: Rect;
  /** A byte a cell: 0 for solid, else the terrain's index plus 1. */
  terrains: BlobNumber;
  heights: BlobNumber;
}

interface Reel {
  /** Motion and routes count lengths in this many parts of a cell. */
  precision: number;
  /** From the slots of this reel's blobs to the manifest's. */
  slots: number[];
  motion: { format: SampleFormat; chunks: Chunk[]; departures: DepartureRecord[] };
  routes: { logsPerBlob: number; blobs: BlobNumber[]; ticks: number[]; orderKinds: OrderKind[] };
  /** An outcome is a kind of event, and its reason. */
  events: { outcomes: [string, string | null][]; count: number; blob: BlobNumber };
  jams: Jam[];
}

/** `sample.rs` says what each holds. */
type Column =
  | ("x" | "y" | "height" | "heading" | "speed" | "state" | "layer" | "classIndex" | "team")
  | ("reason" | "blocker" | "waited" | "target" | "breach");

interface SampleFormat {
  columns: Column[];
  /** How many of the first columns are predicted to keep their rate of change. */
  coasting: number;
  /** The parts of a turn, and of a second or a cell a second. */
  headings: number;
  figurePrecision: number;
  states: string[];
  reasons: WaitReason[];
}

type WaitReason = "queue" | "making_way" | "turn" | "barred" | "no_way";

/** A unit's slot, the last kept tick with it and the first without, and its last sample. */
type DepartureRecord = [number, number, number, number[]];

/** A stretch of ticks in which units are held up for long. */
interface Jam {
  first: number;
  last: number;
  /** When it is worst, and the slot of the unit at its head then. */
  tick: number;
  head: number;
  /** The units that are then held up by that one, and the seconds that they have waited in all. */
  units: number;
  seconds: number;
}

/** `choose` has yet to find the nearest of several targets. */
type OrderKind = "move" | "follow" | "obstacle" | "flee" | "choose";

interface Chunk {
  ticks: number[];
  slots: number;
  /** In the order of the format's. */
  columns: BlobNumber[];
}
