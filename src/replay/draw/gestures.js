// Mouse and touch on a map: the wheel or a pinch zooms, and the page says what one pointer does.

/** @import { Camera } from "draw/camera.js" */

/**
 * What a pressed pointer does. A second finger or the browser may cancel it.
 * @typedef {object} Gesture
 * @property {(pixel: Pair, last: Pair) => void} [drag]
 * @property {(pixel: Pair, event: PointerEvent) => void} [drop] Ends a drag.
 * @property {(pixel: Pair, event: PointerEvent) => void} [click] Ends a press that did not travel.
 * @property {() => void} [cancel]
 */

/** A press that travels farther than this many pixels is a drag and not a click. A finger rolls. */
const [DRAG_FROM, TOUCH_DRAG_FROM] = [4, 10];
const PIXELS_A_WHEEL_LINE = 30;
const WHEEL_PIXELS_A_DOUBLING = 300;

/**
 * @param {HTMLElement} view
 * @param {() => Camera} camera
 * @param {object} page
 * @param {(pixel: Pair, event: PointerEvent) => Gesture | undefined} page.press
 * @param {(pixel: Pair | undefined) => void} page.hover Is told where a mouse or pen is.
 * @param {() => void} [page.changed] Is called after every event.
 */
export function watchGestures(view, camera, { press, hover, changed }) {
  /** @type {Map<number, Pair>} Where each pressed pointer was last. */
  const pressed = new Map();
  /** @type {Gesture | undefined} */
  let gesture;
  let dragging = false;

  /**
   * @template {"pointerdown" | "pointermove" | "pointerup" | "pointercancel" | "pointerleave" | "wheel"} K
   * @param {K} type
   * @param {(event: HTMLElementEventMap[K], pixel: Pair) => void} handle
   */
  const on = (type, handle) => {
    const listener = (/** @type {HTMLElementEventMap[K]} */ event) => {
      const { left, top } = view.getBoundingClientRect();
      handle(event, [event.clientX - left, event.clientY - top]);
      view.classList.toggle("dragging", pressed.size > 0 && dragging);
      changed?.();
    };
    view.addEventListener(type, listener, { passive: false });
  };
  const cancel = () => {
    gesture?.cancel?.();
    gesture = undefined;
  };

  on("pointerdown", (event, pixel) => {
    cancel();
    dragging = pressed.size > 0;
    if (!dragging) gesture = press(pixel, event);
    if (!dragging && !gesture) return;
    pressed.set(event.pointerId, pixel);
    view.setPointerCapture(event.pointerId);
  });
  on("pointermove", (event, pixel) => {
    const isTouch = event.pointerType === "touch";
    if (!isTouch) hover(pixel);
    const last = pressed.get(event.pointerId);
    if (!last) return;
    dragging ||= distance(last, pixel) > (isTouch ? TOUCH_DRAG_FROM : DRAG_FROM);
    if (!dragging) return;
    pressed.set(event.pointerId, pixel);
    const other = [...pressed.values()].find((finger) => finger !== pixel);
    if (other) pinch(camera(), last, pixel, other);
    else gesture?.drag?.(pixel, last);
  });
  on("pointerup", (event, pixel) => {
    if (!pressed.delete(event.pointerId)) return;
    const ended = gesture;
    gesture = undefined;
    (dragging ? ended?.drop : ended?.click)?.(pixel, event);
  });
  on("pointercancel", (event) => pressed.delete(event.pointerId) && cancel());
  on("pointerleave", (event) => event.pointerType === "touch" || hover(undefined));
  on("wheel", (event, pixel) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_A_WHEEL_LINE);
    camera().zoom(2 ** (-pixels / WHEEL_PIXELS_A_DOUBLING), pixel);
  });
}

/**
 * The map follows the middle of two fingers, and grows with the gap between them.
 * @param {Camera} camera
 * @param {Pair} last
 * @param {Pair} pixel
 * @param {Pair} other
 */
function pinch(camera, last, pixel, other) {
  camera.pan((pixel[0] - last[0]) / 2, (pixel[1] - last[1]) / 2);
  const factor = Math.max(distance(pixel, other), 1) / Math.max(distance(last, other), 1);
  camera.zoom(factor, [(pixel[0] + other[0]) / 2, (pixel[1] + other[1]) / 2]);
}

/**
 * @param {number[]} a
 * @param {number[]} b
 */
export function distance(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}
