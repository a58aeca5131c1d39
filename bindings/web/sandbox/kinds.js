// The sandbox's teams, and its kinds of unit.

/** @import { ArmsOptions, ClassOptions } from "./warpath.js" */

/** The library's default. */
export const TICK_HZ = 20;
export const [RED, BLUE] = [0, 1];
export const TEAM_NAMES = ["Red", "Blue"];
export const [INFANTRY, TANK, CAR, AIRCRAFT, RAIDER] = [0, 1, 2, 3, 4];

/**
 * @typedef {object} Kind
 * @property {string} name
 * @property {UnitClass["build"]} build
 * @property {ClassOptions} options
 * @property {number} squad How many one click spawns.
 * @property {number} health
 * @property {ArmsOptions} arms It closes to `within`, which leaves the ranks behind it room to shoot too.
 * @property {number} reach The distance between centres from which it shoots while it closes in, or waits for room.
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
    arms: { sight: 9, within: 2.5, hitsAir: true },
    reach: 9,
    damage: 20,
    reload: 16,
  },
  {
    name: "Tanks",
    build: "tracked",
    options: {
      radius: 1,
      speed: 4.5,
      acceleration: 5,
      turnRate: 100,
      reverseSpeed: 2,
      mass: 4,
      speedOn: { rough: 0.8 },
    },
    squad: 5,
    health: 700,
    arms: { sight: 13, within: 7, hitsAir: true },
    reach: 14,
    damage: 100,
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
      mass: 2,
      turnRadius: 2,
      reverseSpeed: 3,
      speedOn: { rough: 0.35, road: 1.4 },
    },
    squad: 6,
    health: 260,
    arms: { sight: 10, within: 5, hitsAir: true },
    reach: 10,
    damage: 14,
    reload: 6,
  },
  {
    name: "Aircraft",
    build: "flyer",
    options: { radius: 0.9, speed: 11, acceleration: 12, flying: true },
    squad: 4,
    health: 220,
    arms: { sight: 12, within: 5, hitsAir: true },
    reach: 8,
    damage: 25,
    reload: 12,
  },
  {
    name: "Raiders",
    build: "walker",
    options: { radius: 0.35, speed: 5.5, speedOn: { rough: 0.8 } },
    squad: 80,
    health: 80,
    arms: { sight: 6, within: 0.4 },
    reach: 0,
    damage: 25,
    reload: 10,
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
