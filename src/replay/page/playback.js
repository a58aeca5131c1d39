// The replay's clock.

/**
 * The index of the last number that is at most `value`, or 0 if there is none.
 * @param {ArrayLike<number>} sorted
 * @param {number} value
 */
export function lastUpTo(sorted, value) {
  let [low, high] = [0, sorted.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (sorted[middle] <= value) low = middle;
    else high = middle;
  }
  return low;
}

export class Playback {
  playing = false;
  speed = 1;

  /** @param {Manifest} manifest */
  constructor({ reels, level }) {
    /** The ticks that were kept. */
    this.ticks = [...new Set(reels.flatMap((reel) => reel.motion.chunks).flatMap((chunk) => chunk.ticks))];
    this.first = this.ticks[0];
    this.last = this.ticks[this.ticks.length - 1];
    this.tickHz = level.tickHz;
    /** The present tick, with a fraction while playing. */
    this.time = this.first;
  }

  toggle() {
    this.playing = !this.playing;
    if (this.playing && this.time === this.last) this.time = this.first;
    else this.seek(Math.round(this.time));
  }

  /** @param {number} time */
  seek(time) {
    this.time = Math.min(Math.max(time, this.first), this.last);
    if (this.time === this.last) this.playing = false;
  }

  /** @param {number} time */
  pauseAt(time) {
    this.playing = false;
    this.seek(time);
  }

  /** @param {number} seconds */
  advance(seconds) {
    if (this.playing) this.seek(this.time + seconds * this.tickHz * this.speed);
  }

  /**
   * Pauses on a kept tick, `count` of them from here.
   * @param {number} count
   */
  step(count) {
    const here = lastUpTo(this.ticks, this.time);
    const index = here + count + (count < 0 && this.ticks[here] < this.time ? 1 : 0);
    this.pauseAt(this.ticks[Math.max(index, 0)] ?? this.last);
  }
}
