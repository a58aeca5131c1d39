// What the buttons, fields and keys do.

import { element, input, select } from "draw/dom.js";
import { chainFrom, jamsOf, worstOf } from "page/jams.js";

/** @import { Playback } from "page/playback.js" */
/** @import { Scene } from "page/scene.js" */

const ZOOM_STEP = 1.5;
const PAN_PIXELS = 80;
const LONG_STEP = 20;
/** In a narrower window the panel lies over the map, as in the style sheet. */
const NARROW = matchMedia("(max-width: 900px)");

/**
 * @param {Scene} scene
 * @param {Playback} playback
 * @param {(action: () => void) => void} inTurn Does an action once the earlier ones have taken effect.
 * @param {() => void} redraw
 */
export function watchControls(scene, playback, inTurn, redraw) {
  const { camera, events, manifest, pose } = scene;
  const jams = jamsOf(manifest);
  /** Whether a pointer, and not Tab, last moved the focus. The keys then stay the page's. */
  let wasPointed = false;

  const readSettings = () => {
    for (const name of /** @type {const} */ (["nodes", "sectors", "portals", "surfaces"]))
      scene.shown[name] = input(name).checked;
    scene.colouring = scene.colourings[select("colouring").value];
    playback.speed = Number(select("speed").value);
    redraw();
  };
  const showPanel = (shown = element("panel").hidden === true) => {
    element("panel").hidden = !shown;
    element("panel-toggle").ariaExpanded = String(shown);
  };
  const show = (/** @type {number} */ slot) => {
    scene.select(slot, true);
    if (NARROW.matches) showPanel(false);
  };
  /** Goes round the units that are there, from the selected one on. */
  const showNext = (/** @type {number} */ step, counts = (/** @type {number} */ slot) => pose.has(slot)) => {
    const start = (scene.selected ?? (step > 0 ? -1 : 0)) + pose.count;
    const slots = Array.from({ length: pose.count }, (_, index) => (start + step * (index + 1)) % pose.count);
    const next = slots.find(counts);
    if (next !== undefined) show(next);
  };
  const showJam = (/** @type {Jam | undefined} */ jam) => {
    if (!jam) return;
    playback.pauseAt(jam.tick);
    show(jam.head);
  };
  const showEvent = (/** @type {number} */ outcome) => {
    const event = events.next(outcome, Math.floor(playback.time), scene.selected);
    playback.pauseAt(events.tick[event]);
    show(events.slot[event]);
  };
  const findUnit = () => {
    const field = input("find");
    const number = field.valueAsNumber;
    if (field.value && !scene.lives.slotsOf(number).length) field.setCustomValidity(`There is no unit ${field.value}.`);
    if (!field.reportValidity()) return;
    field.blur();
    inTurn(() => {
      const slot = scene.lives.slotOf(number, pose.tick, (slot) => pose.has(slot));
      if (slot !== undefined) show(slot);
    });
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
    "step-back": () => playback.step(-1),
    "step-on": () => playback.step(1),
    "worst-jam": () => showJam(worstOf(jams)),
    "to-head": () => scene.selected !== undefined && show(chainFrom(pose, scene.selected).head),
    "zoom-in": () => scene.zoom(ZOOM_STEP),
    "zoom-out": () => scene.zoom(1 / ZOOM_STEP),
    fit: () => {
      scene.follows = false;
      camera.fit();
    },
    follow: () => (scene.follows = !scene.follows),
    deselect: () => scene.select(undefined),
    "panel-toggle": () => showPanel(),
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
    j: buttons["worst-jam"],
    h: buttons["to-head"],
    f: buttons.follow,
    escape: buttons.deselect,
    1: () => input("nodes").click(),
    2: () => input("sectors").click(),
    3: () => input("portals").click(),
    4: () => input("surfaces").click(),
    b: () => {
      select("decks").value = String(scene.ceiling);
      chooseNext("decks");
    },
    c: () => (scene.classIndex = (scene.classIndex + 1) % manifest.level.classes.length),
    t: () => chooseNext("colouring"),
    l: () => showPanel(),
  };

  /** @type {(id: string, act: (value: number) => void) => void} `act` is given the value of the clicked button. */
  const watchList = (id, act) =>
    element(id).addEventListener("click", ({ target }) => {
      const button = target instanceof Element && target.closest("button");
      if (button) inTurn(() => act(Number(button.value)));
    });

  for (const [id, act] of Object.entries(buttons)) element(id).addEventListener("click", () => inTurn(act));
  watchList("outcomes", showEvent);
  watchList("jams", (index) => showJam(jams[index]));
  watchList("legend", (group) => showNext(1, (slot) => pose.has(slot) && scene.colouring.groupOf(slot) === group));
  select("class").addEventListener("change", () => (scene.classIndex = select("class").selectedIndex));
  select("decks").addEventListener("change", () => (scene.ceiling = Number(select("decks").value)));
  input("timeline").addEventListener("input", () => playback.pauseAt(input("timeline").valueAsNumber));
  input("find").addEventListener("input", () => input("find").setCustomValidity(""));
  input("find").addEventListener("focus", () => input("find").select());
  element("finder").addEventListener("submit", (event) => {
    event.preventDefault();
    findUnit();
  });
  addEventListener("keydown", (event) => {
    if (event.key === "Tab") wasPointed = false;
    const act = keys[event.key.toLowerCase()];
    if (!act || isForBrowser(event, wasPointed)) return;
    event.preventDefault();
    if (wasPointed || event.key === "Escape") blur();
    inTurn(() => {
      act(event);
      readSettings();
    });
  });
  addEventListener("pointerdown", () => (wasPointed = true));
  addEventListener("change", readSettings);

  showPanel(!NARROW.matches);
  readSettings();
}

/** @param {string} id */
function chooseNext(id) {
  const menu = select(id);
  menu.selectedIndex = (menu.selectedIndex + 1) % menu.length;
  menu.dispatchEvent(new Event("change"));
}

function blur() {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

/**
 * Whether a key is one of the browser's shortcuts, or works the control that has the focus.
 * @param {KeyboardEvent} event
 * @param {boolean} wasPointed
 */
function isForBrowser({ key, target, ctrlKey, metaKey, altKey }, wasPointed) {
  // AltGr, which types brackets on many keyboards, reads as Ctrl and Alt together.
  if (metaKey || ctrlKey !== altKey) return true;
  if (!(target instanceof Element)) return false;
  if (target.matches("#find")) return key !== "Escape";
  return key === " " && !wasPointed && target.matches("button, summary, [type=checkbox]");
}
