// Keeps the tick and the selected unit in the page's address, so that a reload or a link comes back to them.

/** @import { Playback } from "page/playback.js" */
/** @import { Scene } from "page/scene.js" */

/** Browsers refuse an address that changes much more often. */
const PAUSE_MILLISECONDS = 400;

/**
 * Goes to what the address names, now and whenever the user changes it. Returns what must be called after each change.
 * @param {Scene} scene
 * @param {Playback} playback
 * @param {() => void} redraw
 */
export function watchAddress(scene, playback, redraw) {
  const read = () => {
    const fields = new URLSearchParams(location.hash.slice(1));
    const [tick, unit, life] = ["tick", "unit", "life"].map((name) => Number.parseInt(fields.get(name) ?? ""));
    if (!Number.isNaN(tick)) playback.pauseAt(tick);
    scene.select(scene.lives.slotsOf(unit)[(life || 1) - 1], true);
  };
  const write = () => {
    const { lives, manifest, selected } = scene;
    const fields = new URLSearchParams({ tick: String(Math.floor(playback.time)) });
    if (selected !== undefined) {
      const life = lives.slotsOf(manifest.numbers[selected]).indexOf(selected) + 1;
      fields.set("unit", String(manifest.numbers[selected]));
      if (life > 1) fields.set("life", String(life));
    }
    history.replaceState(null, "", new URL(`#${fields}`, location.href));
  };
  read();
  addEventListener("hashchange", () => {
    read();
    redraw();
  });

  const stateKey = () => [Math.floor(playback.time), scene.selected].join();
  let [written, isPausing] = [stateKey(), false];
  return function update() {
    if (isPausing || stateKey() === written) return;
    [written, isPausing] = [stateKey(), true];
    write();
    setTimeout(() => {
      isPausing = false;
      update();
    }, PAUSE_MILLISECONDS);
  };
}
