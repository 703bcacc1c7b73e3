/** A link to hand to someone: as a QR code, as text, and on the clipboard. */

import { h } from "./dom.js";
import { t } from "./i18n.js";
import { notice } from "./notice.js";
import { button } from "./widgets.js";

/**
 * @param {string} url
 * @param {string | null} [qr] the address of its QR code's image
 * @param {string | null} [code] that leads to the same place
 */
export function shareLink(url, qr, code) {
  const onfocus = (/** @type {any} */ event) => event.target.select();
  return h(
    "div.share",
    null,
    qr && h("img", { src: qr, alt: t("share.qr"), width: 200, height: 200 }),
    code && shownCode(code),
    h("input", {
      type: "text",
      readonly: true,
      value: url,
      "aria-label": t("share.link"),
      onfocus,
    }),
    button(t("share.copy"), copy, { icon: "link" }),
  );
}

/** @param {string} code */
export function grouped(code) {
  return code.replace(/.{4}(?=.)/g, "$&\u00a0");
}

/** @param {string} code */
export function shownCode(code) {
  return h("p.code", { translate: "no" }, grouped(code));
}

/** Safari gets every link, and shares no storage with the app. It cannot tell if there is one. */
export function inTheApp() {
  const isSafari = /** @type {any} */ (navigator).standalone === false;
  return (
    isSafari &&
    "app" in document.documentElement.dataset &&
    h(
      "details.help",
      null,
      h("summary", null, t("share.have_app")),
      h("div.stack", null, h("p", null, t("share.in_app")), shareLink(location.href)),
    )
  );
}

/** @param {MouseEvent} event */
async function copy({ currentTarget }) {
  const input = /** @type {Element} */ (currentTarget).parentElement?.querySelector("input");
  if (!input) return;
  try {
    await navigator.clipboard.writeText(input.value);
    notice(t("share.copied"));
  } catch {
    // Over plain HTTP on a home network there is no clipboard interface.
    input.select();
    notice(t(document.execCommand("copy") ? "share.copied" : "share.by_hand"));
  }
}
