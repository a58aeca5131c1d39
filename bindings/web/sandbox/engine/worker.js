// The worker that runs the simulation. It does the page's requests in order, and reports what the page should show.

import { SCENES } from "../scenes.js";
import init from "../warpath.js";
import { Game } from "./game.js";
import { command, previewFormation } from "./orders.js";
import { reportOf } from "./report.js";

/** In milliseconds: how long the page may be left without news, before the game slows instead. */
const MOST_TICKING = 40;

/** @type {Game} */
let game;
/** @type {string | undefined} */
let notice;
/** @type {GameReport["ghosts"]} */
let ghosts = [];
let [round, handled, isReportDue] = [0, 0, false];

/** @param {(ids: bigint[]) => void} act */
function withSelection(act) {
  const ids = game.selection;
  if (ids.length) act(ids);
  else notice = "Select some units first: drag a box round them.";
}

export const REQUESTS = {
  /** @param {string} scene */
  load(scene) {
    game?.sim.free();
    game = new Game(SCENES[scene]);
    round++;
  },
  /** @param {number} ticks As many of them as there is time for. */
  keepUp(ticks) {
    for (const start = performance.now(); ticks > 0 && performance.now() - start < MOST_TICKING; ticks--) game.tick();
  },
  /** @param {number} ticks */
  step(ticks) {
    for (; ticks > 0; ticks--) game.tick();
  },
  toggleFight: () => game.setFighting(!game.fighting),

  /** @type {(ids: bigint[], adding: boolean) => void} */
  select: (ids, adding) => game.select(ids, adding),
  /** @type {(box: Rect, adding: boolean) => void} */
  selectIn: (box, adding) => game.select([...game.sim.unitsInRect(box)], adding),
  /** @param {number} team */
  selectTeam: (team) => game.select(game.rows.filter((soldier) => soldier.team === team).map(({ id }) => id)),

  /** @param {Wish} wish */
  command: (wish) => withSelection((ids) => command(game, ids, wish)),
  /** @param {Wish | undefined} wish */
  preview: (wish) => void (ghosts = wish ? previewFormation(game, wish) : []),
  /** @param {"stop" | "hold"} how */
  halt: (how) => withSelection((ids) => game.halt(ids, how)),
  remove: () => withSelection((ids) => game.sim.remove(ids)),
  /** @type {(kind: number, team: number, at: Pair, count: number) => void} */
  spawn: (kind, team, at, count) => game.select(game.spawn(kind, team, at, count)),

  /** @type {(cells: Pair[], solid: boolean) => void} */
  setWalls: (cells, solid) => game.works.setWalls(cells, solid),
  /** @param {Outline} outline */
  placeBuilding: (outline) => game.works.placeBuilding(outline),
  /** @type {(outline: Outline, team: number, opening: Pair[]) => void} */
  placeGate(outline, team, opening) {
    game.works.place(outline, { openTo: [team] });
    game.works.setWalls(opening, false);
  },
  /** @type {(id: bigint, team: number) => void} */
  openTo: (id, team) => game.works.openTo(id, team),
  /** @param {bigint} id */
  demolish: (id) => game.works.demolish(id),
  /** @param {number} layer */
  destroyBridge(layer) {
    const drowned = game.destroyBridge(layer);
    if (drowned) notice = `${drowned.toLocaleString("en")} went down with the bridge.`;
  },
  /** @param {number} layer */
  repairBridge: (layer) => game.works.setBridge(layer, true),
};

function report() {
  const news = { ...reportOf(game), handled, round, notice, ghosts };
  const columns = Object.values(news).filter((value) => ArrayBuffer.isView(value));
  postMessage(news, { transfer: columns.map(({ buffer }) => /** @type {ArrayBuffer} */ (buffer)) });
  [notice, isReportDue] = [undefined, false];
}

/** @param {{ name: keyof typeof REQUESTS, values: unknown[] }} request */
function handle({ name, values }) {
  try {
    Reflect.apply(REQUESTS[name], undefined, values);
  } catch (error) {
    const isRefusal = error instanceof Error && ["WarpathError", "RangeError"].includes(error.name);
    if (!isRefusal || Reflect.get(error, "kind") === "Panic") throw error;
    notice = `That cannot be done: ${error.message}.`;
  }
  game.refresh();
  handled++;
  // Requests that have piled up share one report.
  if (!isReportDue) setTimeout(report);
  isReportDue = true;
}

const loaded = init();
addEventListener("message", ({ data }) => loaded.then(() => handle(data)).catch(reportError));
