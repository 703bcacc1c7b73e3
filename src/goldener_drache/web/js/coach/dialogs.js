/** The replay's menu, and the review for screens that have no room beside the board. */

/** @import { ReplayScreen } from "./screen.js" */

import { log } from "../game/log.js";
import { Dialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { openSettings } from "../lib/preferences.js";
import { button, link } from "../lib/widgets.js";
import { chanceTable } from "./graph.js";
import { momentList } from "./moments.js";
import { openPlayOn } from "./play-on.js";

/** @param {ReplayScreen} screen */
export function openMenu(screen) {
  screen.pause();
  const { position, actions } = screen.variation.current ?? screen;
  new Dialog(
    () => t("replay.menu"),
    () => [
      h(
        "div.tiles",
        null,
        link(t("home"), "#/", { icon: "home" }),
        button(t("settings.title"), openSettings, { icon: "settings" }),
        button(t("log.title"), () => openLog(screen), { icon: "list" }),
        screen.links(),
      ),
      button(t("play_on.title"), () => openPlayOn(screen, actions, position), {
        icon: "bot",
        off: !screen.variation.current && !screen.canGoOn && t("replay.no_more"),
      }),
      screen.replay.assisted && h("p.muted", null, t("replay.assisted")),
      h("p.muted.keys", null, t("replay.keys")),
    ],
  );
}

/** @param {ReplayScreen} screen */
export function openReview(screen) {
  screen.pause();
  new Dialog(
    () => t("review.title"),
    (dialog) => [
      momentList(screen, () => dialog.close()),
      h("p.muted", null, t("review.about")),
      chanceTable(screen),
    ],
  );
}

/** @param {ReplayScreen} screen */
function openLog({ position, timeline }) {
  new Dialog(
    () => t("log.title"),
    () => log(position, timeline.events),
  );
}
