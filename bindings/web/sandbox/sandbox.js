// The game in play, and the pace of its ticks and frames.

import { element, setText } from "draw/dom.js";

import { Game } from "./game.js";
import { BLUE, RED } from "./kinds.js";
import { Picture } from "./picture.js";
import { TOOLS } from "./tools.js";

/** @import { Scene } from "./scenes.js" */
/** @import { Hand } from "./tools.js" */

/** In milliseconds: how long a frame may tick before the game slows instead, and how long figures and notices stay. */
const [MOST_TICKING, FIGURES_FOR, NOTICE_FOR] = [30, 250, 4000];
/** A longer gap between frames, as in a hidden tab, is not made up for. */
const LONGEST_FRAME = 250;

/** @implements {Hand} */
export class Sandbox {
  tool = TOOLS[0];
  team = RED;
  /** @type {Hand["formation"]} */
  formation = "line";
  paused = false;
  speed = 1;
  /** @type {(() => void) | undefined} Draws the drag that is under way. */
  preview;
  /** Ticks that are due, the fraction of the next included. */
  #due = 0;
  #lastFrame = performance.now();
  #noticeUntil = 0;
  /** What has happened since the figures were last shown. */
  #tally = { since: performance.now(), frames: 0, ticks: 0, tickTime: 0 };

  /** @param {Scene} scene */
  constructor(scene) {
    this.game = new Game(scene);
    this.picture = new Picture(this.game);
  }

  /** @param {Scene} scene */
  load(scene) {
    this.game.sim.free();
    this.game = new Game(scene);
    this.picture = new Picture(this.game);
    this.preview = undefined;
    this.showFigures();
  }

  say = (/** @type {string} */ text) => {
    setText("notice", text);
    this.#noticeUntil = performance.now() + NOTICE_FOR;
  };

  /**
   * Does what the player asked for, or says why not.
   * @param {() => void} act
   */
  attempt(act) {
    try {
      act();
    } catch (error) {
      if (!(error instanceof Error && ["WarpathError", "RangeError"].includes(error.name))) throw error;
      this.say(`That cannot be done: ${error.message}.`);
    }
    this.game.refresh();
  }

  /** @param {number} now */
  frame(now) {
    const { game, picture } = this;
    const elapsed = Math.min(Math.max(now - this.#lastFrame, 0), LONGEST_FRAME);
    this.#lastFrame = now;
    if (!this.paused) this.#due += (elapsed / 1000) * game.sim.tickHz * this.speed;
    for (const start = performance.now(); this.#due >= 1 && performance.now() - start < MOST_TICKING; this.#due--) {
      game.tick();
      this.#tally.ticks++;
      this.#tally.tickTime += game.tickTime;
    }
    this.#due %= 1;

    const stage = element("stage");
    picture.camera.resize(stage.clientWidth, stage.clientHeight);
    picture.draw(this.#due);
    if (this.preview) this.attempt(this.preview);
    this.#tally.frames++;
    if (now - this.#tally.since >= FIGURES_FOR) this.#showTimes(now);
    if (now > this.#noticeUntil) setText("notice", "");
  }

  showFigures() {
    const { rows, sim, selection } = this.game;
    const reds = rows.filter(({ team }) => team === RED).length;
    const counts = { [`count-${RED}`]: reds, [`count-${BLUE}`]: rows.length - reds, selected: selection.length };
    for (const [id, count] of Object.entries({ ...counts, moving: sim.stats().moving, ticks: sim.ticks })) {
      setText(id, count.toLocaleString("en"));
    }
  }

  /** @param {number} now */
  #showTimes(now) {
    const { since, frames, ticks, tickTime } = this.#tally;
    this.#tally = { since: now, frames: 0, ticks: 0, tickTime: 0 };
    if (ticks) setText("tick-time", (tickTime / ticks).toFixed(1));
    setText("frames", ((1000 * frames) / (now - since)).toFixed(0));
    this.showFigures();
  }
}
