// What the player has chosen, and the pace of ticks and frames.

import { element, setText } from "draw/dom.js";

import { Engine } from "./engine.js";
import { showFigures } from "./figures.js";
import { RED, TICK_HZ } from "./kinds.js";
import { Picture } from "./picture.js";
import { TOOLS } from "./tools.js";

/** In milliseconds: how long a notice stays, and over how long frames are counted. */
const [NOTICE_FOR, COUNT_FRAMES_FOR] = [5000, 500];
/** In milliseconds. A longer gap between frames or ticks, as in a hidden tab, is not made up for. */
const LONGEST_GAP = 250;

export class Sandbox {
  tool = TOOLS[0];
  team = RED;
  paused = matchMedia("(prefers-reduced-motion: reduce)").matches;
  /** Whether orders are queued without Shift, which a touch screen lacks. */
  queues = false;
  settings = { speed: 1, squads: 1, shape: /** @type {FormationShape} */ ("line"), fights: true, showsPaths: true };
  /** @type {Picture | undefined} There is none until the first scene has loaded. */
  picture;
  /** @type {(() => void) | undefined} Draws the drag that is under way. */
  preview;
  engine = new Engine(
    (report) => this.#take(report),
    (cause) => this.fail(cause),
  );
  /** Ticks that are due, with the fraction of the next. */
  #due = 0;
  #lastPaced = performance.now();
  /** The number of the last request for ticks. No other is made until it has been handled. */
  #ticking = 0;
  /** When the latest tick came, and how long the units take to slide to where it put them. */
  #slide = { since: 0, length: 1 };
  #noticeUntil = Infinity;
  #counted = { since: performance.now(), frames: 0 };
  /** What the canvas shows, so that a picture that stands still is not drawn again. */
  #drawn = "";

  /** @param {string} scene */
  load(scene) {
    this.#ticking = this.engine.ask("load", scene);
  }

  /** Pauses, and plays one second. */
  step() {
    this.paused = true;
    this.#ticking = this.engine.ask("step", TICK_HZ);
  }

  /** @param {string} text */
  say(text) {
    setText("notice", text);
    this.#noticeUntil = performance.now() + NOTICE_FOR;
  }

  /** @param {string} cause */
  fail(cause) {
    this.say(`The sandbox has stopped: ${cause}`);
    this.#noticeUntil = Infinity;
  }

  frame() {
    const { engine, picture } = this;
    const [now, stage] = [performance.now(), element("stage")];
    this.#pace();
    if (now > this.#noticeUntil) setText("notice", "");
    this.#countFrame(now);
    if (!picture) return;
    picture.camera.resize(stage.clientWidth, stage.clientHeight);
    const share = this.paused ? 1 : Math.min((now - this.#slide.since) / this.#slide.length, 1);
    const look = this.preview ? "" : [engine.handled, share, picture.camera.key, this.settings.showsPaths].join();
    if (!look || look !== this.#drawn) {
      picture.draw(share, this.settings.showsPaths);
      this.preview?.();
      showFigures(picture.report);
    }
    this.#drawn = look;
    stage.ariaBusy = String(engine.handled < engine.asked);
  }

  /** Asks for the ticks that are due. A worker that cannot keep up slows the game, and never the page. */
  #pace() {
    const [now, ticksAMillisecond] = [performance.now(), (TICK_HZ * this.settings.speed) / 1000];
    const due = this.#due + (now - this.#lastPaced) * ticksAMillisecond;
    this.#due = this.paused ? 0 : Math.min(due, LONGEST_GAP * ticksAMillisecond);
    this.#lastPaced = now;
    if (this.#due < 1 || this.engine.handled < this.#ticking) return;
    this.#ticking = this.engine.ask("keepUp", Math.floor(this.#due));
    this.#due %= 1;
  }

  /** @param {GameReport} report */
  #take(report) {
    const now = performance.now();
    if (report.ticks !== this.picture?.report.ticks) {
      const gap = Math.min(now - this.#slide.since, LONGEST_GAP);
      this.#slide = { since: now, length: (this.#slide.length + gap) / 2 };
    }
    if (this.picture?.report.round === report.round) this.picture.take(report);
    else {
      this.picture = new Picture(report);
      this.preview = undefined;
      this.say("");
    }
    if (report.notice) this.say(report.notice);
    // A hidden tab has no frames, and its game stops after this tick.
    if (!document.hidden) this.#pace();
  }

  /** @param {number} now */
  #countFrame(now) {
    const { since, frames } = this.#counted;
    if (now - since < COUNT_FRAMES_FOR) return void this.#counted.frames++;
    setText("frames", ((1000 * (frames + 1)) / (now - since)).toFixed(0));
    this.#counted = { since: now, frames: 0 };
  }
}
