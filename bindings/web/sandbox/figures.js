// The counts under the map, and the winner's name over it.

import { counted, element, setText } from "draw/dom.js";
import { teamColour } from "draw/palette.js";

import { BLUE, RED, TEAM_NAMES } from "./kinds.js";

const FIGURES = new Intl.NumberFormat("en");

/** @param {Uint8Array} flags */
const countOf = (flags) => flags.reduce((sum, flag) => sum + flag, 0);

/** @param {GameReport} report */
export function showFigures({ drowned, fighting, moving, selected, teams, tickTime, ticks, victory }) {
  const blues = countOf(teams);
  const counts = { [`count-${RED}`]: teams.length - blues, [`count-${BLUE}`]: blues, selected: countOf(selected) };
  for (const [id, count] of Object.entries({ ...counts, moving, drowned, ticks })) setText(id, FIGURES.format(count));
  element("losses").hidden = !drowned;
  setText("tick-time", tickTime?.toFixed(1) ?? "\u2013");
  element("fight").ariaPressed = String(fighting);
  setText(
    "victory",
    victory ? `${TEAM_NAMES[victory.team]} wins, with ${counted(victory.survivors, "unit")} left` : "",
  );
  if (victory) element("victory").style.color = teamColour(victory.team);
}
