// The ready scenes.

import { AIRCRAFT, BLUE, CAR, INFANTRY, RAIDER, RED, TANK } from "./kinds.js";

/** @import { Area, Level } from "./warpath.js" */
/** @import { Game } from "./engine/game.js" */

/**
 * @typedef {object} Scene
 * @property {string} name
 * @property {string} about What to try in it.
 * @property {Pair} size
 * @property {boolean} fighting
 * @property {number} [defender] The team that waits for the other to come.
 * @property {(level: Level, classes: bigint[]) => void} layOut
 * @property {(game: Game) => void} muster
 */

/**
 * @param {Level} level
 * @param {[x: number, y: number, width: number, length: number, degrees: number][]} houses
 */
function build(level, houses) {
  for (const [x, y, width, length, degrees] of houses) {
    level.placeObstacle({ centre: [x, y], size: [width, length], degrees });
  }
}

/**
 * Spawns so many of each kind, in the order of `KINDS`, with the largest nearest to the point.
 * @param {Game} game
 * @param {number} team
 * @param {Pair} at
 * @param {number[]} counts
 */
function army(game, team, at, counts) {
  return [TANK, CAR, INFANTRY, RAIDER, AIRCRAFT].flatMap((kind) =>
    counts[kind] ? game.spawn(kind, team, at, counts[kind]) : [],
  );
}

/**
 * A river that winds from north to south, and the roads and bridges that cross it.
 * @param {Level} level
 * @param {Pair} size
 * @param {number[]} crossings The y of each road's middle.
 * @param {number} roadWidth
 */
function river(level, [width, height], crossings, roadWidth) {
  const [breadth, bend, bendLength] = [10, 5, 13];
  const westBank = (/** @type {number} */ y) => Math.round((width - breadth) / 2 + bend * Math.sin(y / bendLength));
  for (const y of crossings) level.setTerrain([0, y - 2, width, 4], "road");
  for (let y = 0; y < height; y++) level.setTerrain([westBank(y), y, breadth, 1], "water");
  for (const y of crossings) level.addBridge([westBank(y) - 3, y - roadWidth / 2, breadth + 6, roadWidth], 0.3);
}

/**
 * @param {Level} level
 * @param {Pair} centre
 * @param {number} radius
 */
function marsh(level, [x, y], radius) {
  for (let row = 1 - radius; row < radius; row++) {
    const half = Math.round(Math.sqrt(radius ** 2 - row ** 2));
    level.setTerrain([x - half, y + row, 2 * half, 1], "rough");
  }
}

/**
 * A ring of pieces that can be broken and shot over, with a gate of blue's in the middle of each side.
 * @param {Level} level
 * @param {Rect} rect Each side is an odd number of pieces long.
 */
function palisade(level, [left, top, width, height]) {
  const [length, thickness] = [4, 2];
  /** @type {(centre: Pair, size: Pair, isGate: boolean) => void} */
  const piece = (centre, size, isGate) =>
    void level.placeObstacle({ centre, size }, { low: true, breach: 1, openTo: isGate ? [BLUE] : undefined });
  for (const side of [-1, 1]) {
    for (let x = length / 2; x < width; x += length)
      piece([left + x, top + height / 2 + (side * (height + thickness)) / 2], [length, thickness], x === width / 2);
    for (let y = length / 2; y < height; y += length)
      piece([left + width / 2 + (side * (width + thickness)) / 2, top + y], [thickness, length], y === height / 2);
  }
  for (const x of [left - 3, left + width - 1]) {
    for (const y of [top - 3, top + height - 1]) level.setSolid([x, y, 4, 4], true);
  }
}

/** @type {Record<string, Scene>} */
export const SCENES = {
  river: {
    name: "River crossing",
    about: "Demolish a bridge under the red army, draw a wall in its way, or press Fight.",
    size: [128, 80],
    fighting: false,
    layOut(level) {
      marsh(level, [40, 42], 8);
      marsh(level, [92, 70], 7);
      river(level, [128, 80], [22, 60], 6);
      level.setHeight([96, 2, 24, 13], 2);
      level.addRamp([88, 5, 8, 6], "x");
      build(level, [
        [42, 14, 7, 4, 0],
        [84, 33, 6, 5, 25],
        [82, 50, 5, 7, -15],
        [26, 68, 8, 4, 10],
      ]);
    },
    muster(game) {
      const red = army(game, RED, [16, 36], [240, 6, 6, 3]);
      army(game, BLUE, [116, 60], [180, 6, 6, 3]);
      game.command(red, { moveTo: [100, 32], fight: true });
      game.select(red);
    },
  },
  siege: {
    name: "Siege",
    about: "The gates open only for blue. Red takes the breach or the ladder, or breaks a gate if that is quicker.",
    size: [128, 80],
    fighting: true,
    defender: BLUE,
    layOut(level, classes) {
      level.setTerrain([0, 38, 70, 4], "road");
      level.setSolid([70, 12, 50, 56], true);
      /** @type {Area[]} The yard, two gateways and the breach. */
      const openings = [
        [72, 14, 46, 52],
        [70, 37, 2, 6],
        [94, 12, 6, 2],
        [84, 66, 4, 2],
      ];
      for (const opening of openings) level.setSolid(opening, false);
      level.placeObstacle({ centre: [71, 40], size: [2, 6] }, { openTo: [BLUE], breach: 4 });
      level.placeObstacle({ centre: [97, 13], size: [6, 2] }, { openTo: [BLUE], breach: 4 });
      level.addLink({ from: [68.5, 22.5], to: [73.5, 22.5], seconds: 2, classes: [classes[INFANTRY]] });
      level.setHeight([104, 30, 14, 20], 2);
      level.addRamp([97, 37, 7, 6], "x");
      marsh(level, [48, 60], 9);
      build(level, [
        [86, 24, 7, 5, 0],
        [100, 58, 8, 5, 0],
        [44, 24, 6, 4, 30],
      ]);
    },
    muster(game) {
      army(game, RED, [18, 40], [400, 10, 6, 6]);
      game.sim.hold(army(game, BLUE, [111, 40], [0, 5, 0, 0]));
      army(game, BLUE, [86, 44], [220, 3, 4, 3]);
    },
  },
  horde: {
    name: "Horde",
    about: "3,000 raiders break in wherever that is quickest. Help the town: draw walls, or spawn more defenders.",
    size: [176, 112],
    fighting: true,
    defender: BLUE,
    layOut(level) {
      marsh(level, [52, 88], 11);
      marsh(level, [150, 16], 9);
      level.setTerrain([0, 54, 176, 4], "road");
      level.setTerrain([106, 0, 4, 112], "road");
      palisade(level, [78, 34, 60, 44]);
      build(level, [
        [92, 45, 8, 5, 0],
        [101, 47, 4, 7, 0],
        [118, 45, 7, 6, 10],
        [128, 48, 5, 5, 0],
        [92, 67, 7, 6, -12],
        [117, 66, 6, 8, 0],
        [127, 67, 7, 4, 20],
        [54, 30, 7, 5, 30],
      ]);
    },
    muster(game) {
      for (const y of [18, 56, 96]) army(game, RED, [20, y], [0, 0, 0, 0, 1000]);
      army(game, BLUE, [108, 56], [60, 8]);
      for (let y = 37; y < 77; y += 4) army(game, BLUE, [80.5, y], [12]);
      for (let x = 86; x < 134; x += 6) for (const y of [36, 76]) army(game, BLUE, [x, y], [7]);
    },
  },
  parade: {
    name: "Formations",
    about: "Select a group, and right-drag to give it a place and a facing. Tanks pivot, and cars swing wide.",
    size: [112, 72],
    fighting: false,
    layOut(level) {
      level.setSolid([55, 0, 2, 72], true);
      for (const y of [12, 32, 52]) level.setSolid([55, y, 2, 8], false);
    },
    muster(game) {
      const line = army(game, RED, [14, 16], [60]);
      game.command(line, { moveTo: [92, 16], facing: 0, formation: { shape: "line", ranks: 3 } });
      game.command(army(game, RED, [14, 36], [0, 10]), { moveTo: [90, 38], facing: 0, formation: { shape: "wedge" } });
      game.command(army(game, RED, [14, 56], [0, 0, 9]), { moveTo: [92, 58], formation: { shape: "square" } });
      game.select(line);
    },
  },
  armies: {
    name: "5,000 units",
    about: "Two armies of 2,500 meet at four bridges. Zoom in on one.",
    size: [288, 176],
    fighting: true,
    layOut(level) {
      marsh(level, [104, 88], 14);
      marsh(level, [186, 46], 12);
      river(level, [288, 176], [22, 66, 110, 154], 14);
      build(level, [
        [108, 40, 12, 7, 20],
        [112, 134, 9, 9, 0],
        [178, 90, 8, 14, -10],
        [184, 132, 12, 6, 35],
      ]);
    },
    muster(game) {
      for (const y of [22, 66, 110, 154]) {
        army(game, RED, [40, y], [600, 12, 8, 5]);
        army(game, BLUE, [248, y], [600, 12, 8, 5]);
      }
    },
  },
  hosts: {
    name: "20,000 units",
    about: "Two armies of 10,000 meet at six bridges. The simulation runs in a worker, so the page stays smooth.",
    size: [448, 288],
    fighting: true,
    layOut(level) {
      marsh(level, [170, 96], 16);
      marsh(level, [280, 192], 18);
      river(level, [448, 288], [24, 72, 120, 168, 216, 264], 24);
      build(level, [
        [176, 48, 14, 8, 20],
        [182, 192, 10, 10, 0],
        [270, 96, 9, 15, -10],
        [274, 240, 14, 7, 35],
      ]);
    },
    muster(game) {
      for (const y of [36, 108, 180, 252]) {
        army(game, RED, [130, y], [2440, 30, 20, 10]);
        army(game, BLUE, [318, y], [2440, 30, 20, 10]);
      }
    },
  },
  empty: {
    name: "Empty field",
    about: "Spawn an army for each team, build what you like, and press Fight.",
    size: [96, 64],
    fighting: false,
    layOut: (level) => river(level, [96, 64], [32], 12),
    muster: (game) => game.select([]),
  },
};
