/** Handing the player a file. */

import { Dialog } from "./dialog.js";
import { h } from "./dom.js";
import { loadMessages, t } from "./i18n.js";
import { notice } from "./notice.js";
import { button } from "./widgets.js";

/**
 * @param {string} name
 * @param {BlobPart} content
 * @returns {Promise<boolean>} false if the player cancelled, or the device did not take the file
 */
export async function download(name, content) {
  const file = new File([content], name, { type: "application/octet-stream" });
  // A link saves nothing in an app on the home screen of an iPhone or iPad.
  const { standalone, maxTouchPoints } = /** @type {any} */ (navigator);
  if (standalone && maxTouchPoints) return share(file).catch(() => shareOnTap(file));
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return true;
}

/**
 * Open the system's share sheet. That fails unless the player has tapped a moment ago.
 * @param {File} file
 */
async function share(file) {
  try {
    // With a title, iOS would save that as a second file.
    await navigator.share({ files: [file] });
    return true;
  } catch (error) {
    if (/** @type {Error} */ (error).name === "AbortError") return false;
    throw error;
  }
}

/** @param {File} file */
async function shareOnTap(file) {
  await loadMessages("saving");
  let saved = Promise.resolve(false);
  const save = () => {
    saved = share(file).catch((error) => {
      console.warn(error);
      notice(t("saving.failed"));
      return false;
    });
    dialog.close();
  };
  const dialog = new Dialog(
    () => t("saving.title"),
    () => [
      h("p", null, t("saving.how", { name: file.name })),
      button(t("saving.save"), save, { icon: "download", class: "primary" }),
    ],
  );
  await dialog.closed;
  return saved;
}
