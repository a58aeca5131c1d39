// The buttons, lists and keys.

import { element, input, select, setText, swatch } from "draw/dom.js";
import { teamColour } from "draw/palette.js";

import { idsOf } from "./fight.js";
import { BLUE, RED } from "./kinds.js";
import { selectionOf } from "./orders.js";
import { SCENES } from "./scenes.js";
import { TOOLS } from "./tools.js";

/** @import { Sandbox } from "./sandbox.js" */
/** @import { Hand } from "./tools.js" */

const PAN_PIXELS = 60;

/** The name of the scene that the address names, or else of the first. */
export function chosenScene() {
  const name = location.hash.slice(1);
  return Object.hasOwn(SCENES, name) ? name : Object.keys(SCENES)[0];
}

/** @param {Sandbox} sandbox */
export function watchControls(sandbox) {
  /** @type {(() => void)[]} Each shows one control's state. */
  const updates = [];
  const show = () => updates.forEach((update) => update());
  /** @type {(button: HTMLElement, isOn: () => boolean, act: () => void) => void} */
  const toggle = (button, isOn, act) => {
    updates.push(() => button.setAttribute("aria-pressed", String(isOn())));
    button.addEventListener("click", () => {
      sandbox.attempt(act);
      show();
    });
  };

  for (const tool of TOOLS) {
    const button = Object.assign(document.createElement("button"), { textContent: tool.name });
    element("tools").append(button);
    toggle(
      button,
      () => sandbox.tool === tool,
      () => (sandbox.tool = tool),
    );
  }
  for (const team of [RED, BLUE]) {
    element(`team-${team}`).prepend(swatch(teamColour(team)));
    toggle(
      element(`team-${team}`),
      () => sandbox.team === team,
      () => (sandbox.team = team),
    );
  }
  toggle(
    element("pause"),
    () => sandbox.paused,
    () => (sandbox.paused = !sandbox.paused),
  );
  toggle(
    element("fight"),
    () => sandbox.game.fight.on,
    () => sandbox.game.fight.turn(!sandbox.game.fight.on),
  );

  select("scene").append(...Object.entries(SCENES).map(([key, { name }]) => new Option(name, key)));
  updates.push(() => {
    select("scene").value = chosenScene();
    setText("about", SCENES[chosenScene()].about);
    setText("hint", sandbox.tool.hint);
    sandbox.speed = Number(select("speed").value);
    sandbox.formation = /** @type {Hand["formation"]} */ (select("formation").value);
    sandbox.picture.showsPaths = input("paths").checked;
  });
  const restart = () => {
    sandbox.load(SCENES[chosenScene()]);
    show();
  };
  for (const id of ["speed", "formation", "paths"]) element(id).addEventListener("change", show);
  select("scene").addEventListener("change", () => (location.hash = select("scene").value));
  element("restart").addEventListener("click", restart);
  addEventListener("hashchange", restart);
  addEventListener("keydown", (event) => pressKey(sandbox, event));
  // Keys then go to the map, and not to the list that was used last.
  element("view").addEventListener("pointerdown", () => {
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  });
  show();
}

/**
 * @param {Sandbox} sandbox
 * @param {KeyboardEvent} event
 */
function pressKey(sandbox, event) {
  const { game, picture, team } = sandbox;
  /** @type {(act: (ids: bigint[]) => void) => () => void} */
  const withSelection = (act) => () => {
    const ids = selectionOf(sandbox);
    if (ids.length) act(ids);
  };
  /** @type {Record<string, (() => void) | undefined>} */
  const keys = {
    a: () => game.select(idsOf(game.rows.filter((soldier) => soldier.team === team))),
    s: withSelection((ids) => game.halt(ids, "stop")),
    h: withSelection((ids) => game.halt(ids, "hold")),
    delete: withSelection((ids) => game.remove(ids)),
    backspace: withSelection((ids) => game.remove(ids)),
    escape: () => game.select([]),
    0: () => picture.camera.fit(),
    arrowleft: () => picture.camera.pan(PAN_PIXELS, 0),
    arrowright: () => picture.camera.pan(-PAN_PIXELS, 0),
    arrowup: () => picture.camera.pan(0, PAN_PIXELS),
    arrowdown: () => picture.camera.pan(0, -PAN_PIXELS),
  };
  const act = keys[event.key.toLowerCase()];
  if (!act || event.ctrlKey || event.metaKey || event.altKey || event.target instanceof HTMLSelectElement) return;
  event.preventDefault();
  sandbox.attempt(act);
  sandbox.showFigures();
}
