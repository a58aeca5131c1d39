// Every event of the run, in order of time, and each unit's latest.

import { Numbers, unpack } from "page/blobs.js";

/** @typedef {{ kind: string, name: string, colour: string, isTrouble: boolean, total: number }} Outcome */

/** @type {Record<string, string>} */
const COLOURS = {
  arrived: "#54f5a0",
  nearest: "#ff9632",
  cancelled: "#98a2b1",
  target_lost: "#d684ff",
  failed: "#ff5448",
  lost_ground: "#ffd840",
};
const ROUTINE = ["arrived", "cancelled", "target_lost"];

export class Events {
  /** How many have happened by the present tick. */
  passed = 0;
  /** @type {Outcome[]} The kinds of event that come up, each with its reason. */
  outcomes = [];

  /** @param {Manifest} manifest */
  static async load(manifest) {
    return new Events(manifest, await Promise.all(manifest.reels.map((reel) => unpack(reel.events.blob))));
  }

  /**
   * @param {Manifest} manifest
   * @param {Uint8Array[]} blobs By reel.
   */
  constructor({ reels, numbers }, blobs) {
    this.count = reels.reduce((sum, reel) => sum + reel.events.count, 0);
    this.tick = new Float64Array(this.count);
    this.slot = new Int32Array(this.count);
    this.outcome = new Uint8Array(this.count);
    /** The order that it ends, or -1. */
    this.order = new Float64Array(this.count);
    /** The slot of a unit that was in the way, or -1. */
    this.blocker = new Int32Array(this.count);
    /** By slot: its last event that has happened, or -1. */
    this.latest = new Int32Array(numbers.length).fill(-1);

    let event = 0;
    reels.forEach(({ events, slots }, index) => {
      const outcomes = events.outcomes.map(([kind, reason]) => this.#enter(kind, reason));
      const entries = new Numbers(blobs[index]);
      for (let tick = 0, slot = 0, order = 0; !entries.done; event++) {
        this.outcome[event] = outcomes[entries.next()];
        this.blocker[event] = slots[entries.next()] ?? -1;
        this.tick[event] = tick += entries.next();
        this.slot[event] = slots[(slot += entries.next())];
        this.order[event] = order += entries.next();
        this.outcomeOf(event).total++;
      }
    });
  }

  /** @param {number} event */
  outcomeOf(event) {
    return this.outcomes[this.outcome[event]];
  }

  /** @param {number} time */
  seek(time) {
    if (this.tick[this.passed - 1] > time) {
      this.passed = 0;
      this.latest.fill(-1);
    }
    for (; this.tick[this.passed] <= time; this.passed++) this.latest[this.slot[this.passed]] = this.passed;
  }

  /**
   * The first event with an outcome, from the present tick on and round again from the start. If a
   * unit has one in this tick, those up to it are passed over.
   * @param {number} outcome
   * @param {number} tick
   * @param {number | undefined} slot
   */
  next(outcome, tick, slot) {
    const isNow = (/** @type {number} */ when, /** @type {number} */ event) =>
      when === tick && this.slot[event] === slot && this.outcome[event] === outcome;
    const start = this.tick.findLastIndex(isNow) + 1 || this.tick.findIndex((when) => when >= tick);
    const later = start < 0 ? -1 : this.outcome.indexOf(outcome, start);
    return later < 0 ? this.outcome.indexOf(outcome) : later;
  }

  /**
   * @param {string} kind
   * @param {string | null} reason
   */
  #enter(kind, reason) {
    const name = (reason ? `${kind}: ${reason}` : kind).replaceAll("_", " ");
    if (!this.outcomes.some((outcome) => outcome.name === name)) {
      this.outcomes.push({ kind, name, colour: COLOURS[kind] ?? "#fff", isTrouble: !ROUTINE.includes(kind), total: 0 });
    }
    return this.outcomes.findIndex((outcome) => outcome.name === name);
  }
}
