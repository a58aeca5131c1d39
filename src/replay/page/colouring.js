// The ways to colour units, and the legend of each.

import { TEAMS, teamColour } from "draw/palette.js";

/** @import { Events } from "page/events.js" */
/** @import { Motion } from "page/motion.js" */

/**
 * @typedef {object} Colouring
 * @property {string[]} colours A group takes the entry of its number, wrapping round.
 * @property {(slot: number) => number} groupOf
 * @property {(group: number) => string} nameOf
 */

/** @type {Record<string, string>} */
const STATE_COLOURS = {
  idle: "#c5ccd6",
  holding: "#6f9bff",
  planning: "#d684ff",
  moving: "#54f5a0",
  queued: "#ffd840",
  making_way: "#b4ff3c",
  reversing: "#ffffff",
  blocked: "#ff5448",
  driven: "#48e0ff",
  in_range: "#ff9632",
  crossing: "#ff96c8",
  stowed: "#7b8494",
};
const AT_REST = ["idle", "holding", "stowed"];

/**
 * @param {Motion} motion
 * @param {Events} events
 * @returns {Record<string, Colouring>}
 */
export function colourings({ pose, states }, events) {
  const rests = states.map((name) => AT_REST.includes(name));
  const outcomes = [
    { name: "under way", colour: teamColour(1) },
    { name: "no event yet", colour: "#fff" },
    ...events.outcomes,
  ];
  return {
    team: { colours: TEAMS, groupOf: (slot) => pose.team[slot], nameOf: (team) => `team ${team}` },
    state: {
      colours: states.map((name) => STATE_COLOURS[name] ?? "#fff"),
      groupOf: (slot) => pose.state[slot],
      nameOf: (state) => states[state].replaceAll("_", " "),
    },
    outcome: {
      colours: outcomes.map(({ colour }) => colour),
      groupOf: (slot) => (rests[pose.state[slot]] ? (events.outcome[events.latest[slot]] ?? -1) + 2 : 0),
      nameOf: (outcome) => outcomes[outcome].name,
    },
  };
}
