// A unit's goal and path at any time, from its log of changes.

import { Cache, Numbers, unpack } from "replay/blobs.js";
import { lastUpTo } from "replay/playback.js";

/**
 * @typedef {object} Route
 * @property {number[] | null} goal x, y and height.
 * @property {Pair[]} path The waypoints ahead, nearest first.
 * @property {number} tick When this was last known to hold.
 */

const [NO_GOAL, NEW_GOAL] = [0, 2];

export class Routes {
  /**
   * @param {Manifest} manifest
   * @param {() => void} onLoad
   */
  constructor(manifest, onLoad) {
    this.manifest = manifest;
    this.logs = new Cache(2, (index) => readLogs(manifest.routes.blobs[index]), onLoad);
  }

  /**
   * Undefined while the log is being unpacked.
   * @param {number} slot
   * @param {number} tick
   * @returns {Route | undefined}
   */
  at(slot, tick) {
    const { precision, routes } = this.manifest;
    const logs = this.logs.get(Math.floor(slot / routes.logsPerBlob));
    if (!logs) return undefined;
    const entries = new Numbers(logs[slot % routes.logsPerBlob]);
    const length = () => entries.next() / precision;
    let goal = null;
    /** @type {Pair[]} From the far end. */
    const path = [];
    for (let logged = 0; !entries.done && (logged += entries.next()) <= tick;) {
      const change = entries.next();
      if (change === NO_GOAL) goal = null;
      if (change === NEW_GOAL) goal = [length(), length(), length()];
      path.length -= entries.next();
      for (let joined = entries.next(); joined > 0; joined--) {
        const [x, y] = path.at(-1) ?? goal ?? [0, 0];
        path.push([x + length(), y + length()]);
      }
    }
    return { goal, path: path.reverse(), tick: routes.ticks[lastUpTo(routes.ticks, tick)] };
  }
}

/** @param {BlobNumber} blob */
async function readLogs(blob) {
  const numbers = new Numbers(await unpack(blob));
  const sizes = Array.from({ length: numbers.next() }, () => numbers.next());
  return sizes.map((size) => numbers.bytes.subarray(numbers.at, (numbers.at += size)));
}
