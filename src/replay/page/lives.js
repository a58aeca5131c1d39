// The units that have had each number, and how they left the simulation.

/**
 * @typedef {object} Departure
 * @property {number} lastTick The last kept tick with the unit, of which the rest is told.
 * @property {number} tick The first without it.
 * @property {Pair} place
 * @property {number} height
 * @property {number} classIndex
 * @property {number} team
 */

export class Lives {
  /** @type {Map<number, Departure>} By slot. */
  #departures = new Map();

  /** @param {Manifest} manifest */
  constructor({ numbers, reels }) {
    this.numbers = numbers;
    for (const { motion, precision, slots } of reels) {
      for (const [own, lastTick, tick, sample] of motion.departures) {
        const read = (/** @type {Column} */ name) => sample[motion.format.columns.indexOf(name)];
        const [x, y, height] = [read("x"), read("y"), read("height")].map((length) => length / precision);
        const [classIndex, team] = [read("classIndex"), read("team")];
        this.#departures.set(slots[own], { lastTick, tick, place: [x, y], height, classIndex, team });
      }
    }
  }

  /**
   * @param {number} slot
   * @param {number} tick
   */
  departureBy(slot, tick) {
    const departure = this.#departures.get(slot);
    return departure && departure.tick <= tick ? departure : undefined;
  }

  /**
   * The slots of all units with a number, oldest first. A number is used again once its unit has gone.
   * @param {number} number
   */
  slotsOf(number) {
    return this.numbers.flatMap((other, slot) => (other === number ? [slot] : []));
  }

  /**
   * The unit that has a number at a tick, or else the last that had it, or else the first that will.
   * @param {number} number
   * @param {number} tick
   * @param {(slot: number) => boolean} isThere
   */
  slotOf(number, tick, isThere) {
    const slots = this.slotsOf(number);
    return slots.find(isThere) ?? slots.findLast((slot) => this.departureBy(slot, tick)) ?? slots.at(0);
  }
}
