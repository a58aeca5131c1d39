// Loads the replay, and draws a frame whenever something has changed.

import { readManifest } from "replay/blobs.js";
import { watchControls } from "replay/controls.js";
import { element, setText } from "replay/dom.js";
import { Ground } from "replay/ground.js";
import { setUpPanels, updatePanels } from "replay/panels.js";
import { Playback } from "replay/playback.js";
import { watchPointer } from "replay/pointer.js";
import { Scene } from "replay/scene.js";

/** After a longer pause, such as in a hidden tab, the replay goes on from where it was. */
const LONGEST_FRAME_SECONDS = 0.25;

const report = (/** @type {unknown} */ cause) => setText("notice", `This replay cannot be shown: ${cause}`);
addEventListener("error", (event) => report(event.message));
addEventListener("unhandledrejection", (event) => report(event.reason));

const stage = element("stage");
const manifest = await readManifest();
const playback = new Playback(manifest);
const scene = new Scene(manifest, await Ground.load(manifest.ground), redraw);
let requested = false;
/** @type {number | undefined} When the last frame was drawn, if the clock has run since. */
let runningSince;

function redraw() {
  if (!requested) requestAnimationFrame(drawFrame);
  requested = true;
  stage.ariaBusy = "true";
}

/** @param {number} now */
function drawFrame(now) {
  requested = false;
  playback.advance(Math.min((now - (runningSince ?? now)) / 1000, LONGEST_FRAME_SECONDS));
  const ready = scene.draw(playback.time);
  updatePanels(scene, playback);
  // The clock waits for frames that are still being unpacked.
  runningSince = playback.playing && ready ? now : undefined;
  if (runningSince !== undefined) redraw();
  stage.ariaBusy = String(!ready || scene.isLoading);
}

setUpPanels(manifest, playback);
watchControls(scene, playback, redraw);
watchPointer(scene, redraw);
new ResizeObserver(([{ contentRect }]) => {
  scene.camera.resize(contentRect.width, contentRect.height);
  redraw();
}).observe(stage);
setText("notice", "");
if (!matchMedia("(prefers-reduced-motion: reduce)").matches) playback.toggle();
