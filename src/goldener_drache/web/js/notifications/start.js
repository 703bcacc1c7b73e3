/** What the app does about notifications at each start, once its first screen is drawn. */

import { loadMessages } from "../lib/i18n.js";
import { moreSettings } from "../lib/preferences.js";
import { keepSubscribed } from "./subscription.js";
import { notificationsToggle } from "./switch.js";

export async function start() {
  await loadMessages("push");
  moreSettings.push(notificationsToggle);
  keepSubscribed();
}
