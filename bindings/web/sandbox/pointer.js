// Turns the pointer's gestures into the tools' actions.

import { element } from "draw/dom.js";
import { watchGestures } from "draw/gestures.js";

import { command } from "./orders.js";

/** @import { Gesture } from "draw/gestures.js" */
/** @import { Sandbox } from "./sandbox.js" */

const [MIDDLE, RIGHT] = [1, 2];

/** @param {Sandbox} sandbox */
export function watchPointer(sandbox) {
  const view = element("view");
  view.addEventListener("contextmenu", (event) => event.preventDefault());
  watchGestures(view, () => sandbox.picture.camera, {
    press: (pixel, event) => press(sandbox, pixel, event),
    hover: () => {},
    changed: () => sandbox.showFigures(),
  });
}

/**
 * @param {Sandbox} sandbox
 * @param {Pair} start
 * @param {PointerEvent} event
 * @returns {Gesture}
 */
function press(sandbox, start, event) {
  const { camera, game } = sandbox.picture;
  if (event.button === MIDDLE) {
    event.preventDefault();
    return { drag: (pixel, last) => camera.pan(pixel[0] - last[0], pixel[1] - last[1]) };
  }
  const action = (event.button === RIGHT ? command : sandbox.tool.press)(sandbox, camera.toMap(start));
  /** @param {() => void} act It is dropped if another scene has been loaded since the press. */
  const attempt = (act) => {
    sandbox.preview = undefined;
    if (game === sandbox.game) sandbox.attempt(act);
  };
  return {
    drag: (pixel, last) =>
      attempt(() => {
        action.drag?.(camera.toMap(pixel), camera.toMap(last));
        sandbox.preview = () => action.preview?.(camera.toMap(pixel));
      }),
    drop: (pixel, release) => attempt(() => action.drop?.(camera.toMap(pixel), release)),
    click: (pixel, release) => attempt(() => action.click?.(camera.toMap(pixel), release)),
    cancel: () => (sandbox.preview = undefined),
  };
}
