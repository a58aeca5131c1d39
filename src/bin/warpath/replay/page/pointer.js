// Mouse and touch on the map: drag to pan, wheel or pinch to zoom, click to select.

import { element } from "replay/dom.js";

/** @import { Scene } from "replay/scene.js" */

/** A press that travels farther than this many pixels is a drag and not a click. */
const DRAG_FROM = 4;
const PIXELS_A_WHEEL_LINE = 30;

/**
 * @param {Scene} scene
 * @param {() => void} redraw
 */
export function watchPointer(scene, redraw) {
  const { camera } = scene;
  const view = element("view");
  /** @type {Map<number, Pair>} Where each pressed pointer was last. */
  const pressed = new Map();
  let travelled = 0;

  /**
   * @template {"pointerdown" | "pointermove" | "pointerup" | "pointercancel" | "pointerleave" | "wheel"} K
   * @param {K} type
   * @param {(event: HTMLElementEventMap[K], pixel: Pair) => void} handle
   */
  const on = (type, handle) => {
    view.addEventListener(
      type,
      (event) => {
        const { left, top } = view.getBoundingClientRect();
        handle(event, [event.clientX - left, event.clientY - top]);
        view.classList.toggle("dragging", pressed.size > 0 && travelled > DRAG_FROM);
        redraw();
      },
      { passive: false },
    );
  };

  on("pointerdown", (event, pixel) => {
    if (event.button === 2) return;
    travelled = pressed.size ? Infinity : 0;
    pressed.set(event.pointerId, pixel);
    view.setPointerCapture(event.pointerId);
  });
  on("pointermove", (event, pixel) => {
    scene.pointer = pixel;
    const last = pressed.get(event.pointerId);
    if (!last) return;
    pressed.set(event.pointerId, pixel);
    travelled += distance(last, pixel);
    if (travelled <= DRAG_FROM) return;
    const other = [...pressed.values()].find((finger) => finger !== pixel);
    if (other) {
      camera.zoom(distance(pixel, other) / Math.max(distance(last, other), 1), other);
    } else {
      camera.pan(pixel[0] - last[0], pixel[1] - last[1]);
      scene.follows = false;
    }
  });
  on("pointerup", (event, pixel) => {
    if (pressed.delete(event.pointerId) && travelled <= DRAG_FROM) {
      scene.selected = scene.units.at(camera.toMap(pixel), scene.showsDecks);
    }
  });
  on("pointercancel", (event) => pressed.delete(event.pointerId));
  on("pointerleave", () => (scene.pointer = undefined));
  on("wheel", (event, pixel) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_A_WHEEL_LINE);
    camera.zoom(2 ** (-pixels / 300), pixel);
  });
}

/**
 * @param {Pair} a
 * @param {Pair} b
 */
function distance(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}
