// Buildings and decks, in any version of the map.

import { lastUpTo } from "replay/playback.js";

/** @import { Camera } from "replay/camera.js" */

export class Structures {
  version = 0;

  /**
   * @param {Manifest} manifest
   * @param {Camera} camera
   */
  constructor({ structures, palette }, camera) {
    this.all = structures;
    /** In the order that they cover each other, each with its layer's number. */
    this.decks = structures.decks
      .map((deck, index) => ({ ...deck, layer: index + 1 }))
      .sort((a, b) => a.height - b.height);
    this.palette = palette;
    this.camera = camera;
  }

  /** @param {number} time */
  seek(time) {
    this.version = lastUpTo(this.all.versions, time);
  }

  /** @param {Structure} structure */
  stands({ toggles }) {
    return toggles[0] <= this.version && lastUpTo(toggles, this.version) % 2 === 0;
  }

  /**
   * The highest deck over a point.
   * @param {Pair} point
   */
  deckAt(point) {
    const covers = (/** @type {Rect} */ rect) =>
      point.every((part, axis) => part >= rect[axis] && part < rect[axis] + rect[axis + 2]);
    return this.decks.findLast((deck) => this.stands(deck) && covers(deck.rect));
  }

  /** @param {Pen} pen */
  drawObstacles(pen) {
    for (const obstacle of this.all.obstacles) {
      const { centre, size, degrees, round } = obstacle;
      if (!this.stands(obstacle) || !this.camera.sees(...centre, size[0] + size[1])) continue;
      this.#fillWithShadow(pen, this.palette.roof, () => {
        pen.translate(...centre);
        pen.rotate((degrees * Math.PI) / 180);
        if (round) pen.arc(0, 0, size[0] / 2, 0, 2 * Math.PI);
        else pen.rect(-size[0] / 2, -size[1] / 2, ...size);
      });
      this.camera.stroke(pen, this.palette.outline, this.#rim);
    }
  }

  /**
   * @param {Pen} pen
   * @param {Deck} deck
   * @param {boolean} hidden A hidden deck leaves its rail, to show where it is.
   */
  drawDeck(pen, deck, hidden) {
    const { camera, palette } = this;
    const [x, y, width, height] = deck.rect;
    if (!camera.sees(x + width / 2, y + height / 2, Math.max(width, height))) return;
    const stands = this.stands(deck);
    if (stands && !hidden) {
      this.#fillWithShadow(pen, palette.deck, () => pen.rect(...deck.rect));
      const plank = Math.min(1 / camera.scale, 0.3);
      pen.fillStyle = palette.plank;
      for (let along = 1; along < Math.max(width, height); along++) {
        if (width >= height) pen.fillRect(x + along - plank / 2, y, plank, height);
        else pen.fillRect(x, y + along - plank / 2, width, plank);
      }
    }
    pen.beginPath();
    pen.rect(...deck.rect);
    camera.stroke(
      pen,
      stands ? (hidden ? palette.deck : palette.rail) : palette.fallenDeck,
      Math.max(this.#rim, 1),
      !stands,
    );
  }

  get #rim() {
    return Math.min(this.camera.scale / 4, 1.5);
  }

  /**
   * Leaves the outline as the pen's path.
   * @param {Pen} pen
   * @param {string} colour
   * @param {() => void} trace
   */
  #fillWithShadow(pen, colour, trace) {
    const fill = (/** @type {string} */ fillStyle, /** @type {number} */ offset) => {
      pen.save();
      pen.translate(offset, offset);
      pen.beginPath();
      trace();
      pen.fillStyle = fillStyle;
      pen.fill();
      pen.restore();
    };
    fill(this.palette.shadow, Math.min(6 / this.camera.scale, 0.6));
    fill(colour, 0);
  }
}
