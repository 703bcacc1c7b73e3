/** The kind of a device, by which people tell theirs apart. */

/** @import { DeviceKind } from "../api/types.js" */

import { t } from "../lib/i18n.js";

/** @returns {Required<DeviceKind>} */
export function ownKind() {
  return { make: ownMake(), is_installed: matchMedia("(display-mode: standalone)").matches };
}

/** @returns {DeviceKind["make"]} */
function ownMake() {
  const { userAgent, maxTouchPoints } = navigator;
  if (/iPhone/.test(userAgent)) return "iphone";
  if (/iPad|Macintosh/.test(userAgent)) return maxTouchPoints ? "ipad" : "mac";
  if (/Android/.test(userAgent)) return "android";
  return /Windows/.test(userAgent) ? "windows" : "computer";
}

/** @param {DeviceKind} kind */
export function kindInWords({ make, is_installed }) {
  return t(is_installed ? "devices.app" : "devices.browser", { make: t(`devices.make.${make}`) });
}
