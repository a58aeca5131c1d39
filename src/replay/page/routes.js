// A unit's order, goal and path at any time, from its log of changes.

import { Cache, Numbers, unpack } from "page/blobs.js";
import { lastUpTo } from "page/playback.js";

/**
 * @typedef {object} Order
 * @property {OrderKind} kind
 * @property {number} id
 * @property {Pair} point Where it leads, what is fled from, or the centre of an obstacle.
 * @property {number} range How near to get.
 * @property {number | undefined} quarry The slot of the unit that is followed.
 */

/**
 * @typedef {object} Route
 * @property {Order} [order] The latest, which may have ended.
 * @property {boolean} underWay Whether it has not.
 * @property {number[]} [goal] x, y and height.
 * @property {Pair[]} path The waypoints ahead, nearest first.
 * @property {number} tick When this was last known to hold.
 */

/** How an entry gives an order or a goal. A new order's kind is added to the last. */
const [NONE, NEW] = [0, 2];

export class Routes {
  /**
   * @param {Manifest} manifest
   * @param {() => void} onLoad
   */
  constructor({ reels }, onLoad) {
    this.reels = reels;
    this.starts = reels.map((reel) => reel.motion.chunks[0].ticks[0]);
    this.logs = new Cache(2, readLogs, onLoad);
  }

  /**
   * Undefined while the log is being unpacked.
   * @param {number} slot
   * @param {number} tick
   * @returns {Route | undefined}
   */
  at(slot, tick) {
    const reel = this.reels[lastUpTo(this.starts, tick)];
    const { logsPerBlob, blobs, ticks } = reel.routes;
    const own = reel.slots.indexOf(slot);
    const blob = blobs[Math.floor(own / logsPerBlob)];
    const logs = blob === undefined ? [] : this.logs.get(blob);
    if (!logs) return undefined;
    const entries = new Numbers(logs[own % logsPerBlob] ?? new Uint8Array());
    return { ...readLog(entries, reel, tick), tick: ticks[lastUpTo(ticks, tick)] };
  }
}

/**
 * @param {Numbers} entries
 * @param {Reel} reel
 * @param {number} tick
 */
function readLog(entries, { precision, slots, routes }, tick) {
  const length = () => entries.next() / precision;
  /** @type {Omit<Route, "tick">} The path is built from the far end. */
  const route = { underWay: false, path: [] };
  for (let logged = 0; !entries.done && (logged += entries.next()) <= tick;) {
    const order = entries.next();
    route.underWay = order !== NONE;
    if (order >= NEW) {
      const [kind, id] = [routes.orderKinds[order - NEW], entries.next()];
      route.order = { kind, id, point: [length(), length()], range: length(), quarry: slots[entries.next()] };
    }
    const goal = entries.next();
    if (goal === NONE) route.goal = undefined;
    if (goal === NEW) route.goal = [length(), length(), length()];
    route.path.length -= entries.next();
    for (let joined = entries.next(); joined > 0; joined--) {
      const [x, y] = route.path.at(-1) ?? route.goal ?? [0, 0];
      route.path.push([x + length(), y + length()]);
    }
  }
  route.path.reverse();
  return route;
}

/** @param {BlobNumber} blob */
async function readLogs(blob) {
  const numbers = new Numbers(await unpack(blob));
  const sizes = Array.from({ length: numbers.next() }, () => numbers.next());
  return sizes.map((size) => numbers.bytes.subarray(numbers.at, (numbers.at += size)));
}
