// Turns the pointer's gestures into the tools' actions.

import { Camera } from "draw/camera.js";
import { element } from "draw/dom.js";
import { distance, watchGestures } from "draw/gestures.js";

import { command } from "./orders.js";

/** @import { Gesture } from "draw/gestures.js" */
/** @import { Sandbox } from "./sandbox.js" */

const [MIDDLE, RIGHT] = [1, 2];
/** A press that has slipped by no more pixels than this is still a click. */
const MOST_SLIP = 12;
/** In milliseconds. A browser does not count a finger's taps. */
const DOUBLE_TAP = 400;

/** @param {Sandbox} sandbox */
export function watchPointer(sandbox) {
  const view = element("view");
  let [clicks, lastTap] = [0, -Infinity];
  view.addEventListener("contextmenu", (event) => event.preventDefault());
  view.addEventListener("mousedown", ({ detail }) => (clicks = detail));
  view.addEventListener("pointerdown", ({ pointerType, timeStamp }) => {
    clicks = pointerType === "touch" && timeStamp - lastTap < DOUBLE_TAP ? 2 : 1;
    lastTap = timeStamp;
  });
  watchGestures(view, () => sandbox.picture?.camera ?? new Camera([1, 1]), {
    press: (pixel, event) => press(sandbox, pixel, event, () => clicks > 1),
    hover: () => {},
  });
}

/**
 * @param {Sandbox} sandbox
 * @param {Pair} start
 * @param {PointerEvent} event
 * @param {() => boolean} isRepeat Whether it is the second press of a double click.
 * @returns {Gesture | undefined}
 */
function press(sandbox, start, event, isRepeat) {
  const { picture } = sandbox;
  if (!picture) return undefined;
  const { camera } = picture;
  if (event.button === MIDDLE) {
    event.preventDefault();
    return { drag: (pixel, last) => camera.pan(pixel[0] - last[0], pixel[1] - last[1]) };
  }
  const tool = event.button === RIGHT ? command : sandbox.tool.press;
  const action = tool(sandbox, picture, camera.toMap(start));
  let [reached, isDrag] = [camera.toMap(start), false];
  /** @type {(pixel: Pair, release: PointerEvent) => void} It does nothing if another scene has loaded since the press. */
  const end = (pixel, release) => {
    sandbox.preview = undefined;
    if (picture !== sandbox.picture) return;
    if (isDrag) action.drop?.(camera.toMap(pixel), release);
    else action.click(release, isRepeat());
  };
  return {
    drag(pixel) {
      isDrag ||= distance(start, pixel) > MOST_SLIP;
      if (!isDrag || picture !== sandbox.picture) return;
      action.drag?.(reached, camera.toMap(pixel));
      reached = camera.toMap(pixel);
      sandbox.preview = () => action.preview?.(reached);
    },
    drop: end,
    click: end,
    cancel: () => (sandbox.preview = undefined),
  };
}
