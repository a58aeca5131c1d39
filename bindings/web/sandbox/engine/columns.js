// Reading the simulation's columns.

import { stateNames } from "../warpath.js";

/** @import { UnitState } from "../warpath.js" */

/**
 * @param {Float32Array} positions
 * @param {number} row
 * @returns {Pair}
 */
export const placeOf = (positions, row) => [positions[2 * row], positions[2 * row + 1]];

/**
 * The numbers that stand for some states.
 * @param {UnitState[]} names
 */
export const codesOf = (...names) => names.map((name) => stateNames().indexOf(name));
