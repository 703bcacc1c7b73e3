/** At a slow table: being told of one's own turn, and telling those whom no notification reaches. */

/** @import { TableDocument as Table, Unnotified } from "../api/types.js" */

import { nameOf } from "../game/words.js";
import { Dialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { listed, t } from "../lib/i18n.js";
import { setting } from "../lib/settings.js";
import { shareLink } from "../lib/share.js";
import { button, link } from "../lib/widgets.js";
import { standing } from "./subscription.js";
import { askToNotify } from "./switch.js";

/**
 * @param {Table} table
 * @param {number[]} awaited the seats of those elsewhere who must decide
 * @param {Unnotified} unnotified
 * @param {() => unknown} redraw
 */
export function callingButtons(table, awaited, { seats, url, can_notify }, redraw) {
  const isOffered =
    can_notify && ["off", "home_first"].includes(standing()) && setting("notifications") !== "off";
  const names = awaited.filter((seat) => seats.includes(seat)).map((seat) => nameOf(table, seat));
  const looks = (/** @type {string} */ icon) => ({ icon, class: "two-lines" });
  return [
    isOffered && button(t("push.offer"), () => askToNotify().finally(redraw), looks("bell")),
    names.length > 0 && button(t("push.tell"), () => tell(listed(names), url), looks("message")),
  ];
}

/**
 * Whoever looks at a game needs its notification no more.
 * @param {string} tag the table's id
 */
export async function dismissNotification(tag) {
  if (standing() !== "on" || document.hidden) return;
  const registration = await navigator.serviceWorker.getRegistration();
  for (const shown of (await registration?.getNotifications({ tag })) ?? []) shown.close();
}

/**
 * By the phone's own messengers. Over plain HTTP, and on some computers, a page cannot ask for them.
 * @param {string} names
 * @param {string} url
 */
function tell(names, url) {
  const text = t("push.tell_text", { names });
  const byHand = () => {
    const sms = `sms:?&body=${encodeURIComponent(`${text} ${url}`)}`;
    const isPhone = matchMedia("(pointer: coarse)").matches;
    new Dialog(
      () => t("push.tell"),
      () => [
        h("p", null, t("push.tell_why", { names })),
        shareLink(url),
        isPhone && link(t("push.sms"), sms, { icon: "message" }),
      ],
    );
  };
  const shared = navigator.share?.({ text, url });
  return shared ? shared.catch(({ name }) => name === "AbortError" || byHand()) : byHand();
}
