/** All that the screens know of the offline app. On a server's page, none of its code loads. */

import { h } from "./dom.js";

/**
 * @typedef {object} App
 * @property {() => Promise<boolean>} offerSharing there is no server: will they share this screen?
 * @property {() => void} mendPage a file of the page did not load: say so, and fetch it again
 */

/** @type {{app: App | null}} set by the app when it starts. For what needs a server, ask the transport */
export const offline = { app: null };

/** The app draws into this by itself. It is always the same shape, so a redraw leaves it alone. */
export const APP_CARD = h("app-card");
