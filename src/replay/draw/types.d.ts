// What the drawing code is given, by the replay page and by the sandbox. Lengths are in cells.

type Pair = [number, number];
/** x, y, width and height. */
type Rect = [number, number, number, number];
type Pen = CanvasRenderingContext2D;

interface UnitClass {
  name: string;
  radius: number;
  speed: number;
  maxStep: number;
  height: number;
  build: "walker" | "tracked" | "wheeled" | "flyer";
}

/** Units, as columns that share one order. */
interface Crowd {
  count: number;
  x: Float32Array;
  y: Float32Array;
  height: Float32Array;
  /** Radians from +x towards +y. */
  heading: Float32Array;
  /** 0 for the ground, else the deck's `layer`. */
  layer: Uint16Array;
  classIndex: Uint8Array;
  /** Its place in the list of colours, or -1 for a unit that is not there. */
  colour: Int16Array;
}

interface Deck {
  /** 1 more than the bridge's index. */
  layer: number;
  rect: Rect;
  height: number;
  intact: boolean;
}

interface Outline {
  centre: Pair;
  size: Pair;
  degrees: number;
  round: boolean;
}

interface Obstacle extends Outline {
  /** The teams that pass it, if it is a gate. */
  openTo?: number[] | null;
  /** No other that is there at the same time has it. */
  index?: number;
  /** That of the deck that it stands on, if any. */
  layer?: number;
  hiddenFrom?: number[];
  /** The seconds that it takes to break, if it can be broken. */
  breach?: number | null;
  low?: boolean;
  walkable?: boolean;
}

interface Link {
  from: Pair;
  to: Pair;
  seconds: number;
  bothWays: boolean;
  open: boolean;
  capacity?: number | null;
  /** The indices of the classes that may take it, unless all may. */
  classes?: number[] | null;
}
