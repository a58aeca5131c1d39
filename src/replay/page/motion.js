// Where the units are at any time: unpacks chunks of frames and interpolates between frames.

import { Cache, Numbers, unpack } from "page/blobs.js";
import { lastUpTo } from "page/playback.js";

/** A unit that is farther on than this many times its speed, and a cell, was teleported, and does not slide there. */
const JUMP_FROM = 4;

/**
 * The units at one moment, by slot.
 * @implements {Crowd}
 */
export class Pose {
  time = 0;
  /** The kept tick at or before `time`, and the next. */
  tick = 0;
  nextTick = 0;

  /** @param {number} count */
  constructor(count) {
    this.count = count;
    this.x = new Float32Array(count);
    this.y = new Float32Array(count);
    this.height = new Float32Array(count);
    this.heading = new Float32Array(count);
    /** Cells a second, in the step that led to `tick`. It is negative in reverse. */
    this.speed = new Float32Array(count);
    /** Its place in the motion's states, or -1 for a unit that is not there. */
    this.state = new Int8Array(count).fill(-1);
    this.layer = new Uint16Array(count);
    this.classIndex = new Uint8Array(count);
    this.team = new Uint32Array(count);
    this.colour = new Int16Array(count).fill(-1);
    /** @type {(WaitReason | undefined)[]} Why it is held up, if it is. */
    this.reason = new Array(count).fill(undefined);
    /** For how many seconds it has been. */
    this.waited = new Float32Array(count);
    /** The slots of the unit that it waits for and of the one that it fights, or -1. */
    this.blocker = new Int32Array(count);
    this.target = new Int32Array(count);
    /** The index of the obstacle that it breaks through, or -1. */
    this.breach = new Int32Array(count);
  }

  /** Whether `time` lies in a tick that was not kept. */
  get isEstimate() {
    return Math.floor(this.time) !== this.tick;
  }

  /** @param {number} slot */
  has(slot) {
    return this.state[slot] >= 0;
  }
}

export class Motion {
  /**
   * @param {Manifest} manifest
   * @param {() => void} onLoad
   */
  constructor({ reels, level, numbers }, onLoad) {
    this.level = level;
    this.states = [...new Set(reels.flatMap((reel) => reel.motion.format.states))];
    this.chunks = reels.flatMap((reel) => reel.motion.chunks.map((chunk) => ({ ...chunk, reel })));
    this.starts = this.chunks.map((chunk) => chunk.ticks[0]);
    this.unpacked = new Cache(3, (index) => readChunk(this.chunks[index]), onLoad);
    this.pose = new Pose(numbers.length);
  }

  /**
   * Brings `pose` to a time. Returns false, and leaves it, while that part is being unpacked.
   * @param {number} time
   */
  seek(time) {
    const index = lastUpTo(this.starts, time);
    const columns = this.unpacked.get(index);
    if (!columns) return false;
    if (index + 1 < this.starts.length) this.unpacked.get(index + 1);

    const { ticks, slots, reel } = this.chunks[index];
    const { precision } = reel;
    const { headings, reasons, figurePrecision, states: names } = reel.motion.format;
    const frame = lastUpTo(ticks, time);
    const next = Math.min(frame + 1, ticks.length - 1);
    const span = Math.max(ticks[next] - ticks[frame], 1);
    const share = (time - ticks[frame]) / span;
    const states = [-1, ...names.map((name) => this.states.indexOf(name))];
    const jumps = this.level.classes.map(
      ({ speed }) => ((JUMP_FROM * speed * span) / this.level.tickHz + 1) * precision,
    );
    const { x, y, height, heading, speed, state, layer, classIndex, team } = columns;
    const { reason, waited, blocker, target, breach } = columns;
    const slotOf = (/** @type {number} */ number) => (number ? reel.slots[number - 1] : -1);
    const pose = Object.assign(this.pose, { time, tick: ticks[frame], nextTick: ticks[next] });
    pose.state.fill(-1);
    for (let own = 0; own < slots; own++) {
      const [slot, from, later] = [reel.slots[own], frame * slots + own, next * slots + own];
      if (!state[from]) continue;
      const jump = jumps[classIndex[from]];
      const slides = state[later] && Math.abs(x[later] - x[from]) < jump && Math.abs(y[later] - y[from]) < jump;
      const to = slides ? later : from;
      const turn = (heading[to] - heading[from]) / headings;
      pose.x[slot] = (x[from] + (x[to] - x[from]) * share) / precision;
      pose.y[slot] = (y[from] + (y[to] - y[from]) * share) / precision;
      pose.height[slot] = (height[from] + (height[to] - height[from]) * share) / precision;
      pose.heading[slot] = (heading[from] / headings + (turn - Math.round(turn)) * share) * 2 * Math.PI;
      pose.speed[slot] = speed[from] / figurePrecision;
      pose.state[slot] = states[state[from]];
      pose.layer[slot] = layer[from];
      pose.classIndex[slot] = classIndex[from];
      pose.team[slot] = team[from];
      pose.reason[slot] = reason[from] ? reasons[reason[from] - 1] : undefined;
      pose.waited[slot] = waited[from] / figurePrecision;
      pose.blocker[slot] = slotOf(blocker[from]);
      pose.target[slot] = slotOf(target[from]);
      pose.breach[slot] = breach[from] - 1;
    }
    return true;
  }
}

/** @param {Chunk & { reel: Reel }} chunk */
async function readChunk({ ticks, slots, columns, reel }) {
  const { columns: names, coasting } = reel.motion.format;
  const read = /** @type {Record<Column, Float64Array>} */ ({});
  for (const [index, name] of names.entries())
    read[name] = readColumn(new Numbers(await unpack(columns[index])), ticks.length, slots, index < coasting);
  return read;
}

/**
 * Undoes the recorder's prediction. The numbers go unit by unit, and the result frame by frame.
 * @param {Numbers} numbers
 * @param {number} frames
 * @param {number} slots
 * @param {boolean} coasts
 */
function readColumn(numbers, frames, slots, coasts) {
  const values = new Float64Array(frames * slots);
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
