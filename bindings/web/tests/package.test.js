// The npm package, as a game uses it.

import assert from "node:assert/strict";
import { test } from "node:test";

import * as warpath from "warpath";

const { Commands, Level, NO_ID, Sim, eventNames, pathStatusNames, stateNames } = warpath;
/** @typedef {warpath.Sim} Sim */

const MOST_TICKS = 1000;

/** 32 by 32 cells, with a wall at x = 16 that leaves a gap from y = 28 on. */
function walled() {
  const level = new Level(32, 32);
  level.setSolid([16, 0, 1, 28], true);
  const soldier = level.addClass({ radius: 0.4, speed: 4 });
  return { sim: new Sim(level), soldier };
}

/**
 * @param {Sim} sim
 * @param {number} ticks
 */
function run(sim, ticks) {
  for (let tick = 0; tick < ticks; tick++) sim.tick();
}

/** @param {Sim} sim */
function nextEvent(sim) {
  for (let tick = 0; tick < MOST_TICKS; tick++) {
    const [event] = sim.tick();
    if (event) return event;
  }
  assert.fail("no event came");
}

/**
 * @param {ArrayLike<number> | undefined} place
 * @param {number[]} expected
 * @param {number} range
 */
function assertNear(place, [x, y], range) {
  assert(place && Math.hypot(place[0] - x, place[1] - y) <= range, `${place} is not near ${x},${y}`);
}

test("an order ends in its event, and the columns follow the unit", () => {
  const { sim, soldier } = walled();
  const unit = sim.spawn(soldier, 7, [4, 4]);
  const order = sim.order([unit], { moveTo: [28, 4] });
  run(sim, 10);
  assert.deepEqual([sim.ids[0], sim.classes[0], sim.teams[0], sim.heights[0]], [unit, soldier, 7, 0]);
  assert.equal(stateNames()[sim.states[0]], "moving");
  assert(sim.velocities[1] > 1 && sim.headings[1] > 0 && sim.path(unit).length > 2 && sim.stats().moving === 1);
  assert.equal(sim.positions.buffer, sim.teams.buffer, "both are views of one memory");
  const [before, between, after] = [0, 0.5, 1].map((share) => sim.interpolated(share)[1]);
  assert(before < between && between < after && after === sim.positions[1]);
  assertNear(sim.goal(unit), [28, 4], 1);

  const event = nextEvent(sim);
  assert.deepEqual([event.unit, event.kind, event.order], [unit, "arrived", order]);
  sim.remove(sim.ids);
  assert.deepEqual([sim.count, sim.ids.length, sim.rowOf(unit)], [0, 0, undefined]);
});

test("every kind of order leads where it says", () => {
  const { sim, soldier } = walled();
  const unit = sim.spawn(soldier, 0, [4, 4]);
  const mine = sim.placeObstacle({ centre: [4, 20], radius: 2 });
  /** @type {[import("warpath").Order, number[], number][]} */
  const journeys = [
    [{ obstacle: mine }, [4, 17.5], 1.5],
    [
      {
        nearestOf: [
          [28, 4],
          [10, 10],
        ],
      },
      [10, 10],
      1,
    ],
    [{ flee: [10, 4], distance: 12 }, [10, 16], 2],
    [{ moveTo: [10, 4], formation: { shape: [[0, 3]] }, facing: 0 }, [10, 7], 1],
  ];
  for (const [order, end, range] of journeys) {
    sim.order([unit], order);
    assert.equal(nextEvent(sim).kind, "arrived");
    assertNear(sim.position(unit), end, range);
  }
  sim.order([unit], { patrol: [[4, 4], mine] });
  run(sim, 400);
  sim.hold([unit]);
  assert.equal(nextEvent(sim).kind, "cancelled");
});

test("a formation takes the places that its preview gave", () => {
  const { sim, soldier } = walled();
  const squad = sim.spawnIn(soldier, 0, [2, 2, 6, 6], 6);
  /** @type {import("warpath").Order} */
  const order = { moveTo: [8, 20], facing: 90, formation: { shape: "line", ranks: 2, spacing: 2 } };
  const places = sim.formationPlaces(squad, order);
  sim.order(squad, order);
  run(sim, 300);
  places.forEach((place, index) => assertNear(sim.position(squad[index]), place, 0.5));
  assert.equal(new Set(places.map(([, y]) => Math.round(y))).size, 2);
});

test("units change, and are found by place and team", () => {
  const { sim, soldier } = walled();
  const [red, blue] = [4, 8].map((x) => sim.spawn(soldier, 0, [x, 4]));
  const giant = sim.addClass({ radius: 1, speed: 2 });
  sim.setTeam(blue, 1);
  sim.setClass(blue, giant);
  sim.setHeading(red, 90);
  sim.setUnseen(red, 1, true);
  sim.setSpeedFactor(red, 2);
  sim.setUserData(red, 2n ** 63n);
  assert(sim.isUnseen(red, 1) && sim.speedFactor(red) === 2 && sim.headings[1] > 0.99 && sim.classes[1] === giant);
  assert.deepEqual(
    [[...sim.userData], [...sim.nearestEnemies(10)]],
    [
      [2n ** 63n, 0n],
      [1, -1],
    ],
  );
  assert.deepEqual([...sim.unitsInShape({ centre: [4, 4], radius: 5 })], [red, blue]);
  assert.deepEqual([...sim.unitsInRect([0, 0, 9, 9], { only: 1 })], [blue]);
  assert.deepEqual([...sim.nearestUnits([9, 4], 9, 1, { except: 1 })], [red]);

  const id = sim.order([red], { follow: blue, within: 1 });
  const order = sim.orderOf(red);
  assert.deepEqual([order?.id, order?.aim, order?.within, order?.queued], [id, { unit: blue }, 1, 0]);
  sim.stow([blue]);
  assert.deepEqual([nextEvent(sim).kind, stateNames()[sim.states[1]]], ["target_lost", "stowed"]);
  sim.unstow([blue], [24, 24]);
  sim.knockBack(blue, [0, -4], 0.5);
  run(sim, 20);
  assertNear(sim.position(blue), [24, 20], 1);
});

test("a unit on a link says how far it is", () => {
  const { sim, soldier } = walled();
  const link = sim.addLink({ from: [15.5, 4.5], to: [17.5, 4.5], seconds: 2 });
  const unit = sim.spawn(soldier, 0, [15.5, 4.5]);
  sim.order([unit], { moveTo: [28, 4] });
  run(sim, 20);
  const crossing = sim.crossing(unit);
  assert(crossing?.link === link && Math.abs(crossing.progress - 0.5) < 0.3);
});

test("edits show in the map, and in the answers", () => {
  const { sim, soldier } = walled();
  /** @type {[import("warpath").Point, import("warpath").Point]} */
  const ends = [
    [4.5, 4.5],
    [28.5, 4.5],
  ];
  /** @type {import("warpath").Shape} */
  const gap = { centre: [16.5, 30], size: [1, 4] };
  assert(sim.wouldCutOff(gap, soldier, ...ends) && sim.checkSite(gap, 0) === "fits");
  const gate = sim.placeGate(gap, [1]);
  sim.setGate(gate, [2]);
  assert.deepEqual(
    sim.obstacles().map(({ id, size, openTo }) => [id, size, openTo]),
    [[gate, [1, 4], [2]]],
  );
  assert.deepEqual(
    [1, 2].map((team) => sim.findPath(soldier, ...ends, { team }).status),
    ["nearest", "found"],
  );
  const link = sim.addLink({ from: [15.5, 4.5], to: [17.5, 4.5], seconds: 1, classes: [soldier] });
  assert(sim.reachable(soldier, ...ends));
  sim.setLinkOpen(link, false);
  assert(!sim.reachable(soldier, ...ends) && !sim.links()[0].open);
  assertNear(sim.reachAlong(soldier, ...ends), [15.6, 4.5], 0.05);
  assertNear(sim.nearestClear(soldier, [16.2, 4.5]), [15.5, 4.5], 0.2);
});

test("a level loads whole grids", () => {
  const level = new Level(3, 1);
  level.loadHeights(Float32Array.of(0, 0.25, 2));
  level.loadTerrains(Uint8Array.of(1, 6, 0));
  level.loadSolids(Uint8Array.of(0, 0, 1));
  const swimmer = level.addClass({ radius: 0.4, speed: 1, speedOn: { water: 1, 6: 0.5 } });
  const sim = new Sim(level, { tickHz: 30 });
  assert.deepEqual([[...sim.cellHeights()], [...sim.cellTerrains()], sim.tickHz], [[0, 0.25, 2], [1, 6, 255], 30]);
  assert(Math.abs(sim.findPath(swimmer, [0.5, 0.5], [1.5, 0.5]).cost - 1.5) < 0.01);
});

test("a snapshot goes on as the original", () => {
  const { sim, soldier } = walled();
  sim.order(sim.spawnNear(soldier, 0, [4, 4], 8), { moveTo: [28, 4] });
  run(sim, 10);
  const [copy, before] = [Sim.restore(sim.save()), sim.checksum()];
  for (const each of [sim, copy]) run(each, 20);
  assert(copy.checksum() === sim.checksum() && sim.checksum() !== before);
  assert.throws(() => Sim.restore(sim.save().slice(0, 40)), { kind: "SnapshotCut" });
});

test("a mistake throws an error that names it, and changes nothing", () => {
  const { sim, soldier } = walled();
  const [unit, gone] = sim.spawnNear(soldier, 0, [4, 4], 2);
  sim.remove([gone]);
  const before = sim.checksum();
  /** @type {any} What a program without types can do. */
  const loose = sim;
  /** @type {[() => unknown, RegExp][]} */
  const mistakes = [
    [() => sim.order([gone], { moveTo: [1, 1] }), /stale/],
    [() => sim.order([unit], { moveTo: [NaN, 1] }), /NaN/],
    [() => sim.spawn(soldier, -1, [1, 1]), /`team` must be a whole number/],
    [() => sim.setSolid([0.5, 0, 1, 1], true), /`rect` must be a whole number/],
    [() => loose.order([unit], { moveTo: [1, 1], whithin: 2 }), /`order` has no use for the key `whithin`/],
    [() => loose.order([unit], { moveTo: [1] }), /`order.moveTo` must be \[x, y\]/],
    [() => loose.order([unit], {}), /one of the keys moveTo/],
    [() => loose.order([unit], null), /`order` must be an object/],
    [() => loose.stop(unit), /`units` must be an array/],
    [() => loose.stop([0]), /`units` must be an id/],
    [() => loose.addClass({ radius: 1 }), /`options` lacks the key `speed`/],
    [() => loose.setTerrain([0, 0, 1, 1], "lava"), /`terrain` must be/],
  ];
  for (const [mistake, message] of mistakes) assert.throws(mistake, { name: "WarpathError", message });
  assert.equal(sim.checksum(), before);
});

test("orders, events, paths and neighbours come as typed arrays too", () => {
  const { sim, soldier } = walled();
  const units = sim.spawnNear(soldier, 0, Float32Array.of(4, 4), 3);
  const orders = sim.orderEach(units.subarray(1), Float32Array.of(8, 12, 12, 8), { within: 1 });
  const [rows, columns] = [sim.rowsOf(units), sim.orderColumns()];
  assert.deepEqual(
    Array.from(rows, (row) => [columns.ids[row], columns.points[2 * row], columns.within[row]]),
    [
      [NO_ID, NaN, 0],
      [orders[0], 8, 1],
      [orders[1], 12, 1],
    ],
  );
  assert.throws(() => sim.orderEach(units, Float32Array.of(1, 1)), /3 units for 1 goals/);
  assert.throws(() => sim.orderEach(units, Float32Array.of(1, 1, 1)), /`goals` must be rows/);

  const events = sim.advance(400);
  assert.deepEqual([[...events.orders].sort(), sim.ticks], [[...orders], 400]);
  assert(events.kinds.every((kind) => eventNames()[kind] === "arrived"));

  const [nearest] = sim.nearestUnits([12, 8], 3, 2);
  assert.deepEqual([...sim.nearestRows(Float32Array.of(12, 8, 30, 30), 3, 2)], [sim.rowOf(nearest), -1, -1, -1]);
  assert.equal(nearest, units[2]);

  const paths = sim.findPaths(soldier, Float32Array.of(4.5, 4.5, 4.5, 4.5), Float64Array.of(28.5, 4.5, 16.5, 4.5));
  const one = sim.findPath(soldier, [4.5, 4.5], [28.5, 4.5]);
  assert.deepEqual([...paths.points.subarray(0, 3 * paths.starts[1])], one.points.flat());
  assert.deepEqual(
    Array.from(paths.statuses, (status) => pathStatusNames()[status]),
    ["found", "nearest"],
  );
  assert.deepEqual([paths.costs[0], 3 * paths.starts[2]], [one.cost, paths.points.length]);
});

test("a view of the simulation's own memory can be a point", () => {
  const { sim, soldier } = walled();
  const unit = sim.spawn(soldier, 0, [4, 4]);
  sim.order(sim.ids, { moveTo: sim.positions.subarray(0, 2) });
  assert.deepEqual(sim.orderOf(unit)?.aim, { point: [4, 4] });
  const house = sim.placeObstacle({ centre: [8, 8], radius: 1 });
  assert.equal(sim.siteReport({ centre: [8, 9], radius: 1 }, 0).obstacle, house);
  sim.free();
  assert.throws(() => sim.tick(), { name: "WarpathError", message: /freed/ });
});

test("a panic keeps its message, and breaks only its own world", async () => {
  const { call } = await import(new URL("world.js", import.meta.resolve("warpath")).href);
  for (let round = 0; round < 2; round++) {
    const { sim } = walled();
    // No public call is known to panic, but one that the table lacks does.
    assert.throws(() => call(1_000_000, sim, []), { name: "WarpathError", kind: "Panic", message: /out of bounds/ });
    assert.throws(() => sim.tick(), /broken by a panic/);
  }
});

test("classes, links and obstacles are read back with their options", () => {
  const { sim } = walled();
  const truck = sim.classOf(sim.addClass({ radius: 1, speed: 3, maxSlope: 30, wallRadius: 0.5 }));
  assert.deepEqual([truck.maxSlope, truck.wallRadius, truck.speedOn[1], truck.turnRate], [30, 0.5, 0, undefined]);
  sim.addLink({ from: [15.5, 4.5], to: [17.5, 4.5], seconds: 1, capacity: 2 });
  assert.equal(sim.links()[0].capacity, 2);

  const deck = sim.addBridge([2, 20, 8, 4], 3);
  const id = sim.placeObstacle({ centre: [5, 22], radius: 1 }, { bridge: deck, breach: 30, hiddenFrom: [1, 2] });
  sim.setBreach(id, 10);
  sim.setObstacleHidden(id, 1, false);
  sim.setObstacleLow(id, true);
  const { bridge, breach, hiddenFrom, low, walkable } = sim.obstacle(id);
  assert.deepEqual([bridge, breach, hiddenFrom, low, walkable], [deck, 10, [2], true, false]);
});

test("a packet does what its calls do, and a bad one changes nothing", () => {
  const { sim, soldier } = walled();
  const [unit, gone] = sim.spawnNear(soldier, 0, [4, 4], 2);
  const commands = new Commands();
  commands.order([unit, gone], { moveTo: [28, 4] });
  commands.hold([gone]);
  assert.throws(() => commands.order([unit], { moveTo: [NaN, 4] }), { kind: "BadCommand" });
  const orders = commands.takePacket();
  commands.setSolid([30, 0, 8, 1], true);
  commands.spawnNear(soldier, 1, [28, 4], 2);
  const others = commands.takePacket();
  assert.deepEqual(
    [sim.areOrdersOf(orders, 0), sim.areOrdersOf(orders, 1), sim.areOrdersOf(others, 1)],
    [true, false, false],
  );

  sim.remove([gone]);
  const peer = sim.clone();
  const [order, units] = [sim.order([unit], { moveTo: [28, 4] }), sim.spawnNear(soldier, 1, [28, 4], 2)];
  assert.throws(() => peer.apply(orders.subarray(0, -1)), { kind: "BadCommand" });
  const results = peer.apply(Buffer.concat([orders, others]));
  assert.deepEqual([results[0].id, results[1].skipped, results[3].units], [order, true, units]);
  assert.match(results[2].refusal ?? "", /map/);
  assert.equal(peer.checksum(), sim.checksum());
  assert(warpath.lockstepVersion() > 0 && /^\d+\.\d+/.test(warpath.version()));
});

test("diff names the unit that stands elsewhere", () => {
  const { sim, soldier } = walled();
  const [, unit] = sim.spawnNear(soldier, 0, [4, 4], 3);
  const before = sim.save();
  sim.teleport(unit, [28, 4]);
  const [found] = warpath.diff(before, sim.save())?.units ?? [];
  assert(found.index === Number(BigInt.asUintN(32, unit)) && found.fields.includes("position"));
  assert.equal(warpath.diff(before, Sim.replay(before).save()), undefined);
});

test("paths reverse and breach, and shots stop at walls", () => {
  const { sim, soldier } = walled();
  const car = sim.addClass({ radius: 0.4, speed: 4, turnRate: 180, turnRadius: 2, reverseSpeed: 4 });
  assert.equal(sim.findPath(car, [15.5, 4.5], [12.5, 4.5], { drivableFrom: 0 }).reversals[0], 0);

  const wall = sim.placeObstacle({ centre: [16.5, 30], size: [1, 4] }, { breach: 5 });
  const [{ point, obstacle }] = sim.findPath(soldier, [4, 4], [28, 4], { breach: true }).breaches;
  const batch = sim.findPaths(soldier, [[4, 4]], [[28, 4]], { breach: true });
  assert.deepEqual([obstacle, batch.breaches[0], batch.marks.indexOf(8)], [wall, wall, point]);

  assert(sim.isShotClear([4, 30, 1], [16.5, 30, 1], wall) && !sim.isShotClear([4, 30, 1], [16.5, 30, 1]));
  sim.setLow([16, 0, 1, 8], true);
  const clear = sim.areShotsClear(Float32Array.of(4, 4, 1, 4, 12, 1), Float32Array.of(28, 4, 1, 28, 12, 1));
  assert.deepEqual([...clear], [1, 0]);
});

/**
 * @param {Sim} sim
 * @param {() => unknown} holds
 */
function runUntil(sim, holds) {
  while (!holds() && sim.ticks < MOST_TICKS) sim.tick();
  assert(holds(), `${holds}`);
}

test("an armed unit engages the enemy of the highest rank", () => {
  const { sim, soldier } = walled();
  const [guard] = sim.spawnBeside(soldier, 0, sim.placeObstacle({ centre: [4, 10], radius: 1 }), [12, 10], 1);
  const [ally, near, far] = [10, 13, 4].map((y, index) => sim.spawn(soldier, index + 1, [8, y]));
  sim.setAllied(0, 1, true);
  sim.setPriority(ally, 9);
  sim.setPriority(far, 2);
  sim.setClassPriority(soldier, -1);
  sim.setHoldsFire(near, true);
  sim.arm([guard], { sight: 10, within: 2, hitsAir: true });
  assert.deepEqual([sim.alliances(), sim.priority(far), sim.classPriority(soldier)], [[[0, 1]], 2, -1]);
  assert(sim.areFriends(1, 0) && sim.holdsFire(near) && sim.arms(guard)?.hitsAir);
  assert.deepEqual([...sim.unitsInRect([0, 0, 16, 16], { enemiesOf: 0 })], [near, far]);
  runUntil(sim, () => sim.target(guard) === far);
  assert.deepEqual(
    [...sim.targetRows()].filter((row) => row >= 0),
    [sim.rowOf(far)],
  );
  sim.disarm([guard]);
  assert.equal(sim.arms(guard), undefined);
});

test("a unit says what it waits for, and what comes next", () => {
  const { sim, soldier } = walled();
  const wall = sim.placeObstacle({ centre: [16.5, 30], size: [1, 4] }, { breach: 5 });
  const [sapper, scout] = sim.spawnNear(soldier, 0, [12, 26], 2);
  sim.order([sapper], { moveTo: [28, 4], breach: true });
  sim.order([scout], { moveTo: [18, 4], persist: true });
  const next = sim.order([scout], { patrol: [[4, 4], wall], queued: true, fight: true });
  runUntil(sim, () => sim.breachTarget(sapper) === wall && sim.waitsFor(scout)?.reason === "no_way");
  assert.deepEqual(
    sim.ordersOf(scout).map(({ fight }) => fight),
    [false, true],
  );
  assert.deepEqual(sim.orderTargets(scout, next), [[4, 4], wall]);
});

test("a recording plays to any of its ticks", () => {
  const { sim, soldier } = walled();
  sim.startRecording(5);
  sim.order(sim.spawnNear(soldier, 0, [4, 4], 3), { moveTo: [28, 4] });
  const checksums = Array.from({ length: 10 }, () => sim.tick() && sim.checksum());
  const recording = sim.stopRecording() ?? assert.fail("it was not recording");
  assert.deepEqual(
    [Sim.replay(recording, 4).checksum(), Sim.replay(recording).checksum()],
    [checksums[3], checksums[9]],
  );
  assert.equal(sim.recording(), undefined);
});
