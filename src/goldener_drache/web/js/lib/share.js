/** A link to hand to someone: as a QR code, as text, and on the clipboard. */

import { h } from "./dom.js";
import { t } from "./i18n.js";
import { notice } from "./notice.js";
import { button } from "./widgets.js";

/**
 * @param {string} url
 * @param {string | null} [qr] the address of its QR code's image
 */
export function shareLink(url, qr) {
  const onfocus = (/** @type {any} */ event) => event.target.select();
  return h(
    "div.share",
    null,
    qr && h("img", { src: qr, alt: t("share.qr"), width: 200, height: 200 }),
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
