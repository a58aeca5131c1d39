// What the recorder tells the page. A `BlobNumber` names one of the page's compressed blobs.

type BlobNumber = number;
type Pair = [number, number];
/** x, y, width and height in cells. */
type Rect = [number, number, number, number];
type Pen = CanvasRenderingContext2D;

interface Manifest {
  title: string;
  tickHz: number;
  /** Motion and routes count lengths in this many parts of a cell. */
  precision: number;
  classes: { name: string; radius: number; maxStep: number }[];
  palette: Palette;
  ground: {
    size: Pair;
    /** Three bytes a cell. */
    colours: BlobNumber;
    /** A byte a cell: the east side's line in the low half, the south's in the high, from 1 in `lines`. */
    edges: BlobNumber;
    /** A byte a cell: 0 for solid, else the terrain's index plus 1. */
    terrains: BlobNumber;
    heights: BlobNumber;
    heightPrecision: number;
    lines: { colour: string; width: number }[];
    /** The thinnest line that is drawn and the widest, in pixels. */
    lineWidths: Pair;
  };
  structures: { versions: number[]; decks: Deck[]; obstacles: Obstacle[] };
  /** By slot: the place that a unit keeps in every list. */
  roster: { numbers: number[]; classes: number[]; teams: number[] };
  motion: { headings: number; coasting: number; states: string[]; chunks: Chunk[] };
  routes: { logsPerBlob: number; blobs: BlobNumber[]; ticks: number[] };
  /** By class. */
  overlays: { offset: Pair; portalPrecision: number; blob: BlobNumber }[];
}

interface Palette {
  teams: string[];
  outline: string;
  shadow: string;
  roof: string;
  deck: string;
  plank: string;
  rail: string;
  fallenDeck: string;
}

interface Structure {
  /** The versions of the map in which it appears and goes, by turns. */
  toggles: number[];
}

interface Deck extends Structure {
  rect: Rect;
  height: number;
}

interface Obstacle extends Structure {
  centre: Pair;
  size: Pair;
  degrees: number;
  round: boolean;
}

interface Chunk {
  ticks: number[];
  slots: number;
  /** x, y, height, heading, state and layer. */
  columns: BlobNumber[];
}
