// What the generated classes stand on: loading the module, and making one call.

import load, { callStatic, initSync as loadSync, reportPanics } from "./native.js";

/** @import { Handle, InitOutput } from "./native.js" */

export const NO_ID = 2n ** 64n - 1n;

/** @type {WebAssembly.Memory | undefined} */
let memory;
/** @type {Error | undefined} The panic that the present call ends in. */
let panic;

/** @param {InitOutput} exports */
function started(exports) {
  memory = exports.memory;
  reportPanics((/** @type {Error} */ error) => (panic = error));
  return { memory };
}

/** @param {Parameters<typeof load>[0]} [options] */
export async function init(options) {
  return started(await load(options ?? { module_or_path: new URL("warpath_bg.wasm", import.meta.url) }));
}

/** @param {Parameters<typeof loadSync>[0]} options */
export function initSync(options) {
  return started(loadSync(options));
}

export class World {
  /** @param {Handle} handle */
  constructor(handle) {
    /** @type {Handle | undefined} */
    this.handle = handle;
  }

  free() {
    this.handle?.free();
    this.handle = undefined;
  }

  [Symbol.dispose ?? Symbol.for("Symbol.dispose")]() {
    this.free();
  }
}

/**
 * An object of a class, round a handle that a call has made.
 * @param {typeof World} kind
 * @param {Handle} handle
 */
export function wrap(kind, handle) {
  return Reflect.construct(World, [handle], kind);
}

/** @param {string} message */
function refusal(message) {
  return Object.assign(new Error(message), { name: "WarpathError", kind: "InvalidValue" });
}

/**
 * A value in which nothing is a view of the module's memory, which the call may move before it has read them.
 * @param {unknown} value
 * @returns {unknown}
 */
function detached(value) {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(detached);
  if (ArrayBuffer.isView(value))
    return value.buffer === memory?.buffer ? /** @type {Uint8Array} */ (value).slice() : value;
  return Object.fromEntries(Object.entries(value).map(([key, entry]) => [key, detached(entry)]));
}

/**
 * @param {number} index Its place in the table of calls.
 * @param {World | null} world
 * @param {unknown[]} values
 */
export function call(index, world, values) {
  if (!memory) throw refusal("warpath is not loaded yet: call and await `init` first");
  const handle = world?.handle;
  if (world !== null && !handle) throw refusal("this call needs a world that is neither freed nor broken by a panic");
  try {
    return handle ? handle.call(index, values.map(detached)) : callStatic(index, values.map(detached));
  } catch (thrown) {
    if (!panic) throw thrown;
    const error = panic;
    panic = undefined;
    if (world) world.handle = undefined;
    throw error;
  }
}
