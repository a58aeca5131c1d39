// Loads the replay, and draws a frame whenever something has changed.

import { element, setText } from "draw/dom.js";
import { watchAddress } from "page/address.js";
import { readManifest } from "page/blobs.js";
import { watchControls } from "page/controls.js";
import { Events } from "page/events.js";
import { Level } from "page/level.js";
import { setUpPanels, updatePanels } from "page/panels.js";
import { Playback } from "page/playback.js";
import { watchPointer } from "page/pointer.js";
import { Scene } from "page/scene.js";

/** After a longer pause, such as in a hidden tab, the replay goes on from where it was. */
const LONGEST_FRAME_SECONDS = 0.25;

const report = (/** @type {unknown} */ cause) => setText("notice", `This replay cannot be shown: ${cause}`);
addEventListener("error", (event) => report(event.message));
addEventListener("unhandledrejection", (event) => report(event.reason));

const stage = element("stage");
const manifest = await readManifest();
const playback = new Playback(manifest);
const scene = new Scene(manifest, await Level.load(manifest.level), await Events.load(manifest), redraw);
const updateAddress = watchAddress(scene, playback, redraw);
let requested = false;
/** @type {number | undefined} When the last frame was drawn, if the clock has run since. */
let runningSince;
/** @type {(() => void)[]} What the user has asked for, while the time that it applies to is being unpacked. */
const waiting = [];

/**
 * Does an action once the scene shows the effect of all earlier ones, however soon it follows them.
 * @param {() => void} action
 */
function inTurn(action) {
  waiting.push(action);
  if (waiting.length === 1) catchUp();
  redraw();
}

/** Brings the scene to the clock's time, and does the actions that wait. Returns whether it got there. */
function catchUp() {
  while (scene.seek(playback.time)) {
    if (!waiting.length) return true;
    try {
      waiting[0]();
    } finally {
      waiting.shift();
    }
  }
  return false;
}

function redraw() {
  if (!requested) requestAnimationFrame(drawFrame);
  requested = true;
  stage.ariaBusy = "true";
}

/** @param {number} now */
function drawFrame(now) {
  requested = false;
  playback.advance(Math.min((now - (runningSince ?? now)) / 1000, LONGEST_FRAME_SECONDS));
  const ready = catchUp();
  scene.draw();
  updatePanels(scene, playback);
  updateAddress();
  // The clock waits for frames that are still being unpacked.
  runningSince = playback.playing && ready ? now : undefined;
  if (runningSince !== undefined) redraw();
  stage.ariaBusy = String(!ready || scene.isLoading);
}

setUpPanels(scene, playback);
watchControls(scene, playback, inTurn, redraw);
watchPointer(scene, redraw);
new ResizeObserver(([{ contentRect }]) => {
  scene.resize(contentRect.width, contentRect.height);
  redraw();
}).observe(stage);
setText("notice", "");
if (!location.hash && !matchMedia("(prefers-reduced-motion: reduce)").matches) playback.toggle();
