// The entry for bundlers' development servers. Vite's moves the package's scripts away from its module, so this one
// carries the module within it.

import embedded from "./embedded.js";
import { init as initFrom } from "./load.js";

export * from "./index.js";

/** @type {typeof initFrom} */
export const init = (source = Uint8Array.from(atob(embedded), (byte) => byte.charCodeAt(0))) => initFrom(source);
