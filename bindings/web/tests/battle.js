// The battle of bindings/battle, which must print the same checksum.

import { Level, Sim } from "warpath";

const [RED, BLUE] = [0, 1];
const TICKS = 240;

const level = new Level(48, 32);
level.setTerrain([22, 0, 4, 32], "water");
const bridge = level.addBridge([22, 12, 4, 6], 0.25);
level.addLink({ from: [20.5, 26.5], to: [27.5, 26.5], seconds: 1.5, bothWays: true });
level.setHeight([38, 2, 8, 6], 1.5);
level.addRamp([34, 3, 4, 4], "x");
level.placeGate({ centre: [18, 15], size: [1, 6] }, [RED]);
const soldier = level.addClass({ radius: 0.375, speed: 4 });
const tank = level.addClass({ radius: 0.75, speed: 3, turnRate: 120, acceleration: 6 });
const plane = level.addClass({ radius: 0.5, speed: 8, flying: true });

const sim = new Sim(level);
const red = sim.spawnNear(soldier, RED, [8, 16], 24);
const tanks = sim.spawnNear(tank, RED, [8, 6], 3);
const blue = sim.spawnNear(soldier, BLUE, [40, 20], 16);
const planes = sim.spawnNear(plane, BLUE, [42, 4], 2);

/** @type {Record<number, (() => void) | undefined>} */
const script = {
  0() {
    sim.order(red, { moveTo: [32, 16] });
    sim.order(tanks, { moveTo: [14, 24], facing: 90 });
    sim.order(planes, { follow: tanks[0], within: 3 });
  },
  40: () => sim.placeObstacle({ centre: [30, 15], radius: 1.5 }),
  60: () => sim.order(blue, { follow: red[0], within: 0.5 }),
  120: () => sim.destroyBridge(bridge),
  160: () => sim.remove([tanks[0]]),
  180: () => sim.order(blue, { flee: [28, 16], distance: 12 }),
};
for (let tick = 0; tick < TICKS; tick++) {
  script[tick]?.();
  sim.tick();
}
console.log(sim.checksum().toString(16).padStart(16, "0"));
