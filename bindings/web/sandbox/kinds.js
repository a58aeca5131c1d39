// The sandbox's teams, and its kinds of unit.

/** @import { ClassOptions } from "warpath" */

export const [RED, BLUE] = [0, 1];
export const [INFANTRY, TANK, CAR, AIRCRAFT] = [0, 1, 2, 3];

/**
 * @typedef {object} Kind
 * @property {string} name
 * @property {UnitClass["build"]} build
 * @property {ClassOptions} options
 * @property {number} squad How many one click spawns.
 * @property {number} health
 * @property {number} range The gap between rims, in cells, across which it hits.
 * @property {number} damage
 * @property {number} reload In ticks.
 */

/** @type {Kind[]} */
export const KINDS = [
  {
    name: "Infantry",
    build: "walker",
    options: { radius: 0.4, speed: 4, speedOn: { rough: 0.6, road: 1.2 } },
    squad: 40,
    health: 100,
    range: 2.5,
    damage: 12,
    reload: 16,
  },
  {
    name: "Tanks",
    build: "tracked",
    options: { radius: 1, speed: 4.5, acceleration: 5, turnRate: 100, reverseSpeed: 2, speedOn: { rough: 0.8 } },
    squad: 5,
    health: 700,
    range: 7,
    damage: 70,
    reload: 30,
  },
  {
    name: "Cars",
    build: "wheeled",
    options: {
      radius: 0.75,
      speed: 7,
      acceleration: 8,
      turnRate: 180,
      turnRadius: 2,
      reverseSpeed: 3,
      speedOn: { rough: 0.35, road: 1.4 },
    },
    squad: 6,
    health: 260,
    range: 5,
    damage: 10,
    reload: 6,
  },
  {
    name: "Aircraft",
    build: "flyer",
    options: { radius: 0.9, speed: 11, acceleration: 12, flying: true },
    squad: 4,
    health: 220,
    range: 5,
    damage: 25,
    reload: 12,
  },
];

/** @type {UnitClass[]} As the drawing code takes them. The step and the height are the library's defaults. */
export const LOOKS = KINDS.map(({ name, build, options: { radius, speed } }) => ({
  name,
  build,
  radius,
  speed,
  maxStep: 0.5,
  height: 2,
}));
