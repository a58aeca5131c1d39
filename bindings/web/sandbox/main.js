// Starts the engine, and then the page.

import { setText } from "draw/dom.js";
import init from "warpath";

import { chosenScene, watchControls } from "./controls.js";
import { watchPointer } from "./pointer.js";
import { Sandbox } from "./sandbox.js";
import { SCENES } from "./scenes.js";

/** @param {unknown} error */
const report = (error) => setText("notice", `The sandbox has stopped: ${error}`);

try {
  await init();
  const sandbox = new Sandbox(SCENES[chosenScene()]);
  watchControls(sandbox);
  watchPointer(sandbox);
  requestAnimationFrame(function frame(now) {
    sandbox.frame(now);
    requestAnimationFrame(frame);
  });
  addEventListener("error", ({ message }) => report(message));
} catch (error) {
  report(error);
  throw error;
}
