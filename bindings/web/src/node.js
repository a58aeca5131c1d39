// The entry for Node.js, whose `fetch` does not read files. `init` then has nothing left to do.

import { readFileSync } from "node:fs";

import { initSync } from "./warpath.js";

initSync({ module: readFileSync(new URL("warpath_bg.wasm", import.meta.url)) });

export * from "./warpath.js";
export { default } from "./warpath.js";
