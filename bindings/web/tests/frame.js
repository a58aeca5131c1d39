// The work of bindings/frame/main.rs, through the typed arrays.

import assert from "node:assert/strict";

import { Level, Sim, eventNames } from "warpath";

const [UNITS, CALLS, ROUNDS, FIRST_TICKS] = [10_000, 1000, 25, 40];

/** @param {number} first */
function strewn(first) {
  return Float32Array.from({ length: 2 * CALLS }, (_, at) => (((first + (at >> 1)) * [37, 101][at % 2]) % 509) + 1.5);
}

/**
 * @param {() => unknown} work
 * @param {() => unknown} [prepare]
 */
function measure(work, prepare) {
  const times = Array.from({ length: ROUNDS }, () => {
    prepare?.();
    const start = performance.now();
    work();
    return performance.now() - start;
  });
  console.log(Math.round(Math.min(...times) * 1000));
}

const level = new Level(512, 512);
for (let block = 0; block < 256; block++) level.setSolid([(block % 16) * 32 + 8, (block >> 4) * 32 + 8, 12, 12], true);
const soldier = level.addClass({ radius: 0.4, speed: 4 });
const sim = new Sim(level);
const army = sim.spawnIn(soldier, 0, [0, 0, 256, 512], UNITS);
sim.order(army, { moveTo: [480, 256] });
sim.advance(FIRST_TICKS);

const [points, goals, kind] = [strewn(0), strewn(CALLS), eventNames().indexOf("cancelled")];
let cancelled = 0;
measure(() => sim.tick());
measure(() => sim.interpolated(0.5));
measure(() => sim.orderColumns());
measure(() => sim.nearestRows(points, 8, 4));
measure(() => sim.findPaths(soldier, points, goals));
measure(
  () => sim.orderEach(army.subarray(0, CALLS), points),
  () => sim.advance(),
);
measure(
  () => (cancelled = sim.advance().kinds.reduce((count, found) => count + Number(found === kind), 0)),
  () => [sim.order(army, { moveTo: [480, 256] }), sim.hold(army)],
);
assert.equal(cancelled, UNITS);
