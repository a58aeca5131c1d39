// What the buttons, fields and keys do.

import { element, input, select } from "replay/dom.js";

/** @import { Playback } from "replay/playback.js" */
/** @import { Scene } from "replay/scene.js" */

const ZOOM_STEP = 1.5;
const PAN_PIXELS = 80;
const LONG_STEP = 20;
/** Finding a unit zooms in until its radius is at least this many pixels. */
const FOUND_RADIUS = 6;
/** A narrower window starts with the panel closed. */
const ROOMY_WIDTH = 900;

/**
 * @param {Scene} scene
 * @param {Playback} playback
 * @param {() => void} redraw
 */
export function watchControls(scene, playback, redraw) {
  const { camera, manifest } = scene;
  const { pose } = scene.motion;

  const readSettings = () => {
    for (const name of /** @type {const} */ (["nodes", "sectors", "portals", "surfaces"]))
      scene.shown[name] = input(name).checked;
    scene.classIndex = select("class").selectedIndex;
    scene.showsDecks = input("decks").checked;
    scene.units.byState = input("by-state").checked;
    playback.speed = Number(select("speed").value);
    redraw();
  };
  const togglePanel = () => {
    element("panel-toggle").ariaExpanded = String(!element("panel").toggleAttribute("hidden"));
  };
  const show = (/** @type {number} */ slot) => {
    scene.selected = slot;
    if (!pose.state[slot]) return;
    camera.zoom(Math.max(FOUND_RADIUS / (scene.units.radii[slot] * camera.scale), 1));
    camera.centreOn(pose.x[slot], pose.y[slot]);
  };
  const showNext = (/** @type {number} */ step) => {
    const count = pose.state.length;
    if (count) show(((scene.selected ?? (step > 0 ? -1 : 0)) + step + count) % count);
  };
  const pan = (/** @type {number} */ east, /** @type {number} */ south) => {
    scene.follows = false;
    camera.pan(-east * PAN_PIXELS, -south * PAN_PIXELS);
  };
  const changeSpeed = (/** @type {number} */ step) => {
    const speed = select("speed");
    if (speed.options[speed.selectedIndex + step]) speed.selectedIndex += step;
  };

  const buttons = {
    play: () => playback.toggle(),
    "zoom-in": () => camera.zoom(ZOOM_STEP),
    "zoom-out": () => camera.zoom(1 / ZOOM_STEP),
    fit: () => {
      scene.follows = false;
      camera.fit();
    },
    follow: () => (scene.follows = !scene.follows),
    deselect: () => (scene.selected = undefined),
    "panel-toggle": togglePanel,
  };
  /** @type {Record<string, (event: KeyboardEvent) => void>} */
  const keys = {
    " ": buttons.play,
    arrowleft: (event) => playback.step(event.shiftKey ? -LONG_STEP : -1),
    arrowright: (event) => playback.step(event.shiftKey ? LONG_STEP : 1),
    home: () => playback.seek(playback.first),
    end: () => playback.seek(playback.last),
    "[": () => changeSpeed(-1),
    "]": () => changeSpeed(1),
    "+": buttons["zoom-in"],
    "=": buttons["zoom-in"],
    "-": buttons["zoom-out"],
    0: buttons.fit,
    w: () => pan(0, -1),
    a: () => pan(-1, 0),
    s: () => pan(0, 1),
    d: () => pan(1, 0),
    n: () => showNext(1),
    p: () => showNext(-1),
    f: buttons.follow,
    escape: buttons.deselect,
    1: () => input("nodes").click(),
    2: () => input("sectors").click(),
    3: () => input("portals").click(),
    4: () => input("surfaces").click(),
    b: () => input("decks").click(),
    c: () => (select("class").selectedIndex = (scene.classIndex + 1) % manifest.classes.length),
    t: () => input(scene.units.byState ? "by-team" : "by-state").click(),
    l: togglePanel,
  };

  for (const [id, act] of Object.entries(buttons)) element(id).addEventListener("click", act);
  input("timeline").addEventListener("input", () => {
    playback.playing = false;
    playback.seek(input("timeline").valueAsNumber);
  });
  input("find").addEventListener("input", () => input("find").setCustomValidity(""));
  input("find").addEventListener("change", () => {
    const field = input("find");
    const slot = manifest.roster.numbers.indexOf(field.valueAsNumber);
    if (slot >= 0) show(slot);
    else if (field.value) field.setCustomValidity(`There is no unit ${field.value}.`);
    if (field.reportValidity()) field.blur();
  });
  addEventListener("keydown", (event) => {
    const act = keys[event.key.toLowerCase()];
    if (!act || isForBrowser(event)) return;
    event.preventDefault();
    act(event);
    readSettings();
  });
  addEventListener("click", ({ target, detail }) => {
    // A control clicked with the mouse gives the keys back. `detail` is 0 for a keyboard's click.
    if (detail > 0 && target instanceof Element && !target.closest(".row, select")) setTimeout(blur);
    readSettings();
  });
  addEventListener("input", readSettings);
  addEventListener("change", readSettings);

  if (innerWidth >= ROOMY_WIDTH) togglePanel();
  readSettings();
}

function blur() {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

/**
 * Whether a key is one of the browser's shortcuts, or works the control that has the focus.
 * @param {KeyboardEvent} event
 */
function isForBrowser({ key, target, ctrlKey, metaKey, altKey }) {
  // AltGr, which types brackets on many keyboards, reads as Ctrl and Alt together.
  if (metaKey || ctrlKey !== altKey) return true;
  if (!(target instanceof Element)) return false;
  if (target.matches("#find")) return true;
  if (key === " ") return target.matches("button, summary, [type=checkbox]");
  return key.startsWith("Arrow") && target.matches("[type=radio]");
}
