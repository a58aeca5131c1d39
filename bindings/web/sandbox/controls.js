// The buttons, lists and keys.

import { element, input, select, setText, swatch } from "draw/dom.js";
import { teamColour } from "draw/palette.js";

import { BLUE, RED } from "./kinds.js";
import { SCENES } from "./scenes.js";
import { TOOLS } from "./tools.js";

/** @import { Sandbox } from "./sandbox.js" */

const PAN_PIXELS = 60;
const ZOOM_STEP = 1.5;
const TOUCH = matchMedia("(pointer: coarse)");

/** The name of the scene that the address names, or else of the first. */
export function chosenScene() {
  const name = location.hash.slice(1);
  return Object.hasOwn(SCENES, name) ? name : Object.keys(SCENES)[0];
}

/** @param {Sandbox} sandbox */
export function watchControls(sandbox) {
  const { engine } = sandbox;
  const toolButtons = TOOLS.map(({ name }) => Object.assign(document.createElement("button"), { textContent: name }));
  element("tools").append(...toolButtons);
  for (const team of [RED, BLUE]) element(`team-${team}`).prepend(swatch(teamColour(team)));
  select("scene").append(...Object.entries(SCENES).map(([key, { name }]) => new Option(name, key)));

  /** @type {Record<string, () => void>} By the id of each button. */
  const actions = {
    restart: () => sandbox.load(chosenScene()),
    pause: () => (sandbox.paused = !sandbox.paused),
    step: () => sandbox.step(),
    fight: () => engine.ask("toggleFight"),
    [`team-${RED}`]: () => (sandbox.team = RED),
    [`team-${BLUE}`]: () => (sandbox.team = BLUE),
    all: () => engine.ask("selectTeam", sandbox.team),
    none: () => engine.ask("select", [], false),
    stop: () => engine.ask("halt", "stop"),
    hold: () => engine.ask("halt", "hold"),
    remove: () => engine.ask("remove"),
    queue: () => (sandbox.queues = !sandbox.queues),
    "zoom-in": () => sandbox.picture?.camera.zoom(ZOOM_STEP),
    "zoom-out": () => sandbox.picture?.camera.zoom(1 / ZOOM_STEP),
    fit: () => sandbox.picture?.camera.fit(),
  };
  const update = () => {
    readSettings(sandbox);
    showChoices(sandbox, toolButtons);
  };
  for (const [id, act] of Object.entries(actions)) element(id).addEventListener("click", act);
  toolButtons.forEach((button, tool) => button.addEventListener("click", () => (sandbox.tool = TOOLS[tool])));
  select("scene").addEventListener("change", () => {
    // A change of the hash would load it later, after a key that is pressed at once.
    history.pushState(null, "", `#${select("scene").value}`);
    actions.restart();
  });
  addEventListener("hashchange", actions.restart);
  watchKeys(sandbox, actions);
  for (const type of ["click", "change", "keydown", "hashchange"]) addEventListener(type, update);
  update();
}

/** @param {Sandbox} sandbox */
function readSettings({ settings }) {
  settings.speed = Number(select("speed").value);
  settings.squads = Number(select("squads").value);
  settings.shape = /** @type {FormationShape} */ (select("formation").value);
  settings.fights = input("fights").checked;
  settings.showsPaths = input("paths").checked;
}

/**
 * @param {Sandbox} sandbox
 * @param {HTMLElement[]} toolButtons
 */
function showChoices({ paused, queues, team, tool }, toolButtons) {
  const pressed = { pause: paused, queue: queues, [`team-${RED}`]: team === RED, [`team-${BLUE}`]: team === BLUE };
  for (const [id, isOn] of Object.entries(pressed)) element(id).ariaPressed = String(isOn);
  toolButtons.forEach((button, each) => (button.ariaPressed = String(TOOLS[each] === tool)));
  if (element("about").dataset.scene !== chosenScene()) {
    element("about").dataset.scene = select("scene").value = chosenScene();
    setText("about", SCENES[chosenScene()].about);
  }
  setText("hint", TOUCH.matches ? tool.hint.replace("Click", "Tap") : tool.hint);
  element("how-many").hidden = !tool.squad;
  for (const option of select("squads").options) {
    const text = ((tool.squad ?? 1) * Number(option.value)).toLocaleString("en");
    if (option.text !== text) option.text = text;
  }
}

/**
 * The keys are the map's, unless Tab has moved the focus to a control that uses them. Letters always are, since a list
 * would take one as the beginning of another scene's name.
 * @param {Sandbox} sandbox
 * @param {Record<string, () => void>} actions
 */
function watchKeys(sandbox, actions) {
  const pan = (/** @type {number} */ east, /** @type {number} */ south) => () =>
    sandbox.picture?.camera.pan(-east * PAN_PIXELS, -south * PAN_PIXELS);
  /** @type {Record<string, (() => void) | undefined>} */
  const keys = {
    " ": actions.pause,
    ".": actions.step,
    f: actions.fight,
    a: actions.all,
    s: actions.stop,
    h: actions.hold,
    delete: actions.remove,
    backspace: actions.remove,
    escape: actions.none,
    "+": actions["zoom-in"],
    "=": actions["zoom-in"],
    "-": actions["zoom-out"],
    0: actions.fit,
    arrowleft: pan(-1, 0),
    arrowright: pan(1, 0),
    arrowup: pan(0, -1),
    arrowdown: pan(0, 1),
  };
  let wasTabbed = false;
  addEventListener("pointerdown", () => (wasTabbed = false));
  addEventListener("keydown", (event) => {
    const { key, target, ctrlKey, metaKey, altKey } = event;
    wasTabbed ||= key === "Tab";
    const act = keys[key.toLowerCase()];
    const isList = target instanceof HTMLSelectElement;
    const worksControl = wasTabbed && (key === " " || (isList && key.startsWith("Arrow")));
    if (ctrlKey || metaKey || altKey || worksControl) return;
    if (act || (isList && !wasTabbed && key.length === 1)) event.preventDefault();
    if (act && !wasTabbed && target instanceof HTMLElement) target.blur();
    act?.();
  });
}
