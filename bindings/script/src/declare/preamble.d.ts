/** x and y in cells. x runs east, and y south. */
export type Pair = readonly [number, number];
/** x, y and height. */
export type Place = [number, number, number];
export type Floats = Float32Array | Float64Array;
export type Numbers = readonly number[] | Floats | Uint8Array | Uint8ClampedArray | Int32Array | Uint32Array;
/** Without a height, the topmost usable layer there. With one, the layer nearest to it. */
export type Point = Pair | Readonly<Place> | Floats;
/** A typed array holds x and y of each point in turn. */
export type Points = readonly Point[] | Floats;
/** x, y, width and height. */
export type Area = readonly [number, number, number, number];
/** The low 32 bits of an id are a small index, which no two live ids of one kind share. */
export type Ids = readonly bigint[] | BigUint64Array;
/** A name, or an index: 0 to 3 are those four, and 4 to 31 the game's own. */
export type Terrain = "ground" | "water" | "rough" | "road" | number;
/** A point, or the id of an obstacle. */
export type Target = Point | bigint;
export type Aim = { point: Pair } | { unit: bigint } | { obstacle: bigint } | { awayFrom: Pair };
export type FormationShape = "line" | "column" | "square" | "wedge" | "keep";

/** In an array of ids, stands for none. */
export const NO_ID: bigint;

/** What a refused call throws. It has changed nothing. */
export interface WarpathError extends Error {
  name: "WarpathError";
  /** The library's `ErrorKind`, such as "InvalidValue", "UnknownId" or "NoRoom", or "Panic" for a bug of its own. */
  kind: string;
}

export type SyncInitInput = BufferSource | WebAssembly.Module;
export type InitInput = RequestInfo | URL | Response | SyncInitInput;
export interface InitOutput {
  readonly memory: WebAssembly.Memory;
}

/** Loads the WebAssembly, by default from beside this module. Call it before anything else. */
export default function init(options?: { module_or_path: InitInput | Promise<InitInput> }): Promise<InitOutput>;
/** The same, from bytes that are at hand. */
export function initSync(options: { module: SyncInitInput }): InitOutput;

declare class World {
  /** Releases its memory at once. Any later call throws. */
  free(): void;
  [Symbol.dispose](): void;
}
