// Starts the page, and draws its frames.

import { chosenScene, watchControls } from "./controls.js";
import { watchPointer } from "./pointer.js";
import { Sandbox } from "./sandbox.js";

const sandbox = new Sandbox();
addEventListener("error", ({ message }) => sandbox.fail(message));
sandbox.load(chosenScene());
watchControls(sandbox);
watchPointer(sandbox);
requestAnimationFrame(function frame() {
  sandbox.frame();
  requestAnimationFrame(frame);
});
