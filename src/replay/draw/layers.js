// Which decks cover which units.

import { drawDeck } from "draw/structures.js";

/** @import { Camera } from "draw/camera.js" */
/** @import { Ground } from "draw/ground.js" */
/** @import { Units } from "draw/units.js" */

/** Decks are listed by blocks of this many cells a side. */
const BLOCK = 16;
/** The library's largest radius, and so the farthest that a unit reaches onto a deck. */
const MOST_RADIUS = 8;
/** What a unit's height may be off by on its way here. */
const ROUNDING = 1 / 64;

export class Layers {
  /** @type {(deck: Deck) => boolean} A deck that is not shown hides its units too. */
  shows = () => true;
  /** @type {number[][]} By block: the places in `decks` of those that stand near it. */
  #near = [];
  /** @type {number[]} By layer: 1 more than its deck's place in `decks`. */
  #ranks = [0];

  /**
   * Holds until a deck comes or goes.
   * @param {Ground} ground
   * @param {Deck[]} decks
   */
  constructor(ground, decks) {
    this.ground = ground;
    /** From the lowest up. */
    this.decks = decks.toSorted((a, b) => a.height - b.height || a.layer - b.layer);
    this.decks.forEach(({ layer, intact, rect: [x, y, width, height] }, index) => {
      this.#ranks[layer] = index + 1;
      if (!intact) return;
      const blocks = (/** @type {number} */ start, /** @type {number} */ length) => [
        Math.max(Math.floor((start - MOST_RADIUS) / BLOCK), 0),
        Math.floor((start + length + MOST_RADIUS) / BLOCK),
      ];
      const [[left, right], [top, bottom]] = [blocks(x, width), blocks(y, height)];
      for (let row = top; row <= bottom; row++) {
        for (let column = left; column <= right; column++) (this.#near[this.#block(column, row)] ??= []).push(index);
      }
    });
  }

  /** @param {number} layer */
  deckOf(layer) {
    return layer ? this.decks[this.#ranks[layer] - 1] : undefined;
  }

  /**
   * The highest deck over a point that stands and is shown.
   * @param {Pair} point
   */
  deckAt([x, y]) {
    return this.decks.findLast((deck) => deck.intact && covers(deck, x, y) && this.shows(deck));
  }

  /**
   * Whether a unit is there, and not on a hidden deck.
   * @param {Crowd} crowd
   * @param {number} unit
   */
  showsUnit({ colour, layer }, unit) {
    const deck = this.deckOf(layer[unit]);
    return colour[unit] >= 0 && (!deck || this.shows(deck));
  }

  /**
   * Draws the decks and the units, from the lowest up.
   * @param {Pen} pen
   * @param {Camera} camera
   * @param {Units} units
   * @param {(deck: Deck) => void} [decorate] Draws on a deck, below its units.
   */
  draw(pen, camera, units, decorate) {
    const { crowd, classes } = units;
    const bands = Array.from({ length: this.decks.length + 1 }, () => /** @type {number[]} */ ([]));
    const flyers = [];
    for (let unit = 0; unit < crowd.count; unit++) {
      const kind = classes[crowd.classIndex[unit]];
      if (!this.showsUnit(crowd, unit) || !camera.sees(crowd.x[unit], crowd.y[unit], 2 * kind.radius)) continue;
      if (kind.build === "flyer") flyers.push(unit);
      else bands[this.#decksBelow(crowd, unit, kind)].push(unit);
    }
    units.draw(pen, camera, bands[0]);
    this.decks.forEach((deck, index) => {
      const shown = this.shows(deck);
      drawDeck(pen, camera, deck, shown);
      if (shown && deck.intact) decorate?.(deck);
      units.draw(pen, camera, bands[index + 1]);
    });
    units.draw(pen, camera, flyers);
  }

  /**
   * How many decks are drawn before a unit. It covers its own, and one that it touches from above or
   * is stepping onto. It is covered by one that it walks in under, however high it can step.
   * @param {Crowd} crowd
   * @param {number} unit
   * @param {UnitClass} kind
   */
  #decksBelow(crowd, unit, kind) {
    const [x, y, height] = [crowd.x[unit], crowd.y[unit], crowd.height[unit]];
    const own = this.deckOf(crowd.layer[unit]);
    let below = this.#ranks[crowd.layer[unit]];
    for (const index of this.#near[this.#block(Math.floor(x / BLOCK), Math.floor(y / BLOCK))] ?? []) {
      const deck = this.decks[index];
      const [left, top, width, length] = deck.rect;
      const nearX = Math.min(Math.max(x, left), left + width - ROUNDING);
      const nearY = Math.min(Math.max(y, top), top + length - ROUNDING);
      if (index < below || Math.hypot(nearX - x, nearY - y) > kind.radius + ROUNDING) continue;
      const floor = (own && covers(own, nearX, nearY) ? own : this.ground.at([nearX, nearY]))?.height ?? -Infinity;
      const rise = deck.height - height;
      const goesUnder = deck.height - floor >= kind.height - ROUNDING && Math.abs(floor - height) < Math.abs(rise);
      if (goesUnder || rise > kind.maxStep + ROUNDING) break;
      below = index + 1;
    }
    return below;
  }

  /**
   * @param {number} column
   * @param {number} row
   */
  #block(column, row) {
    return row * (Math.ceil(this.ground.size[0] / BLOCK) + 1) + column;
  }
}

/**
 * @param {Deck} deck
 * @param {number} x
 * @param {number} y
 */
export function covers({ rect: [left, top, width, height] }, x, y) {
  return x >= left && y >= top && x < left + width && y < top + height;
}
