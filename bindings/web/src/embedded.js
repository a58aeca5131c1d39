// The entry for development servers, with the WebAssembly inside it. Vite before version 8 moves a package's scripts
// and leaves its other files behind.

import load from "./warpath.js";
import base64 from "./warpath_bg.js";

export * from "./warpath.js";

/** @type {typeof load} */
const init = (options) => load(options ?? { module_or_path: `data:application/wasm;base64,${base64}` });
export default init;
