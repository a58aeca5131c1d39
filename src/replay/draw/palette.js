// The colours of what stands on the ground. The command's pictures use the same.

/** Team `n` takes entry `n`, wrapping round. */
export const TEAMS = ["#ff5448", "#48beff", "#ffd840", "#d684ff", "#ffffff", "#ff9632", "#54f5c8", "#ff96c8"];
export const OUTLINE = "#0e1116e6";
export const SHADOW = "#00000046";
export const ROOF = "#b0a8a0";
export const GATE = "#3c342c";
/** Not quite opaque, so that traffic beneath shows faintly. */
export const DECK = "#ac8658dc";
export const PLANK = "#462e1646";
export const RAIL = "#3e2a16";
export const FALLEN_DECK = "#f0c896c8";
export const LINK = "#78ffe6";
export const CLOSED_LINK = "#969ca6";
export const HIGHLIGHT = "#ffffff";
export const HALO = "#000000a0";

/** @param {number} team */
export const teamColour = (team) => TEAMS[team % TEAMS.length];
