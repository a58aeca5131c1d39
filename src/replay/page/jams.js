// Who waits for whom, and the jams that the recorder has found.

/** @import { Pose } from "page/motion.js" */

/**
 * The jams of all reels, in order of time.
 * @param {Manifest} manifest
 */
export function jamsOf({ reels }) {
  return reels.flatMap(({ jams, slots }) => jams.map((jam) => ({ ...jam, head: slots[jam.head] })));
}

/** @param {Jam[]} jams */
export function worstOf(jams) {
  return jams.toSorted((a, b) => b.seconds - a.seconds).at(0);
}

/**
 * A unit, the one that it waits for, and so on, as far as each waits for another. The head is the one after those,
 * which is among them if they wait in a ring.
 * @param {Pose} pose
 * @param {number} slot
 */
export function chainFrom(pose, slot) {
  /** @type {Set<number>} */
  const chain = new Set();
  let head = slot;
  for (; pose.has(head) && pose.has(pose.blocker[head]) && !chain.has(head); head = pose.blocker[head]) chain.add(head);
  return { chain: [...chain], head, isRing: chain.has(head) };
}

/**
 * The units whose chains lead to this one.
 * @param {Pose} pose
 * @param {number} slot
 */
export function behind(pose, slot) {
  /** @type {Map<number, number[]>} By their blocker. */
  const waiting = new Map();
  for (let unit = 0; unit < pose.count; unit++) {
    const blocker = pose.blocker[unit];
    if (blocker >= 0 && unit !== slot && pose.has(unit) && !waiting.get(blocker)?.push(unit))
      waiting.set(blocker, [unit]);
  }
  const found = [slot];
  for (const unit of found) found.push(...(waiting.get(unit) ?? []));
  return found.slice(1);
}
