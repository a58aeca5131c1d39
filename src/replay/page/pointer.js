// Mouse and touch on the map: drag to pan, click to select, tap to select and to name a place.

import { element } from "draw/dom.js";
import { watchGestures } from "draw/gestures.js";

/** @import { Gesture } from "draw/gestures.js" */
/** @import { Scene } from "page/scene.js" */

const RIGHT_BUTTON = 2;

/**
 * @param {Scene} scene
 * @param {() => void} redraw
 */
export function watchPointer(scene, redraw) {
  const { camera, level, pose, units } = scene;
  /** @type {Gesture} */
  const gesture = {
    drag(pixel, last) {
      camera.pan(pixel[0] - last[0], pixel[1] - last[1]);
      scene.follows = false;
    },
    click(pixel, event) {
      const point = camera.toMap(pixel);
      scene.select(units.at(point, camera, (slot) => level.layers.showsUnit(pose, slot)));
      if (event.pointerType === "touch") [scene.pointer, scene.tapped] = [undefined, point];
    },
  };
  watchGestures(element("view"), () => camera, {
    press: (_, event) => (event.button === RIGHT_BUTTON ? undefined : gesture),
    hover: (pixel) => ([scene.pointer, scene.tapped] = [pixel, undefined]),
    changed: redraw,
  });
}
