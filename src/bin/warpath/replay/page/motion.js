// Where the units are at any time: unpacks chunks of frames and interpolates between frames.

import { Cache, Numbers, unpack } from "replay/blobs.js";
import { lastUpTo } from "replay/playback.js";

/** The units at one moment, by slot. */
export class Pose {
  time = 0;
  /** The kept tick at or before `time`. */
  tick = 0;

  /** @param {number} slots */
  constructor(slots) {
    this.x = new Float32Array(slots);
    this.y = new Float32Array(slots);
    this.height = new Float32Array(slots);
    /** Radians from +x towards +y. */
    this.heading = new Float32Array(slots);
    /** Cells a second. */
    this.speed = new Float32Array(slots);
    /** 0 for a unit that is not there, else 1 more than its index in the manifest's states. */
    this.state = new Uint8Array(slots);
    /** 0 for the ground, else 1 more than the deck's index. */
    this.layer = new Uint16Array(slots);
  }
}

export class Motion {
  /**
   * @param {Manifest} manifest
   * @param {() => void} onLoad
   */
  constructor(manifest, onLoad) {
    this.manifest = manifest;
    this.starts = manifest.motion.chunks.map((chunk) => chunk.ticks[0]);
    this.chunks = new Cache(4, (index) => this.#load(manifest.motion.chunks[index]), onLoad);
    this.pose = new Pose(manifest.roster.numbers.length);
  }

  /**
   * Brings `pose` to a time. Returns false, and leaves it, while that part is being unpacked.
   * @param {number} time
   */
  seek(time) {
    const index = lastUpTo(this.starts, time);
    const columns = this.chunks.get(index);
    if (!columns) return false;
    if (index + 1 < this.starts.length) this.chunks.get(index + 1);

    const { precision, tickHz, motion } = this.manifest;
    const { ticks, slots } = motion.chunks[index];
    const frame = lastUpTo(ticks, time);
    const next = Math.min(frame + 1, ticks.length - 1);
    const span = Math.max(ticks[next] - ticks[frame], 1);
    const share = (time - ticks[frame]) / span;
    const [x, y, height, heading, state, layer] = columns;
    const pose = Object.assign(this.pose, { time, tick: ticks[frame] });
    pose.state.fill(0);
    for (let slot = 0; slot < slots; slot++) {
      const from = frame * slots + slot;
      const to = state[next * slots + slot] ? next * slots + slot : from;
      const dx = x[to] - x[from];
      const dy = y[to] - y[from];
      const turn = (heading[to] - heading[from]) / motion.headings;
      pose.x[slot] = (x[from] + dx * share) / precision;
      pose.y[slot] = (y[from] + dy * share) / precision;
      pose.height[slot] = (height[from] + (height[to] - height[from]) * share) / precision;
      pose.heading[slot] = (heading[from] / motion.headings + (turn - Math.round(turn)) * share) * 2 * Math.PI;
      pose.speed[slot] = (Math.sqrt(dx * dx + dy * dy) * tickHz) / (span * precision);
      pose.state[slot] = state[from];
      pose.layer[slot] = layer[from];
    }
    return true;
  }

  /** @param {Chunk} chunk */
  async #load({ ticks, slots, columns }) {
    /** @type {Float32Array[]} */
    const loaded = [];
    for (const blob of columns) {
      const coasts = loaded.length < this.manifest.motion.coasting;
      loaded.push(readColumn(new Numbers(await unpack(blob)), ticks.length, slots, coasts));
    }
    return loaded;
  }
}

/**
 * Undoes the recorder's prediction. The numbers go unit by unit, and the result frame by frame.
 * @param {Numbers} numbers
 * @param {number} frames
 * @param {number} slots
 * @param {boolean} coasts
 */
function readColumn(numbers, frames, slots, coasts) {
  const values = new Float32Array(frames * slots);
  for (let slot = 0; slot < slots; slot++) {
    for (let frame = 0, value = 0, rate = 0; frame < frames; frame++) {
      const change = rate + numbers.next();
      if (coasts && frame > 0) rate = change;
      value += change;
      values[frame * slots + slot] = value;
    }
  }
  return values;
}
