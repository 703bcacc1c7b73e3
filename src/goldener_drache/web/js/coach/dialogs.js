/** The replay's menu, and its lists for screens that have no room beside the board. */

/** @import { ReplayScreen } from "./screen.js" */
/** @import { State } from "./state.js" */

import { log } from "../game/log.js";
import { Dialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { openSettings } from "../lib/preferences.js";
import { button, link } from "../lib/widgets.js";
import { chanceTable } from "./graph.js";
import { choice, lessonList } from "./lessons/list.js";
import { gameOnBoard } from "./lessons/state.js";
import { momentList, retry } from "./moments.js";
import { canGoOn } from "./state.js";

/** @param {ReplayScreen} screen */
export function openMenu(screen) {
  const { state } = screen;
  new Dialog(
    () => t("replay.menu"),
    () => [
      h(
        "div.tiles",
        null,
        link(t("home"), "#/", { icon: "home" }),
        button(t("settings.title"), openSettings, { icon: "settings" }),
        button(t("log.title"), () => openLog(state), { icon: "list" }),
        screen.links(screen.state),
      ),
      button(t("play_on.title"), () => screen.playOn(), {
        icon: "bot",
        off: !canGoOn(screen.state, gameOnBoard(screen.state)) && t("replay.no_more"),
      }),
      state.replay.assisted && h("p.muted", null, t("replay.assisted")),
      h("p.muted.keys", null, t(state.lesson ? "lesson.keys" : "replay.keys")),
    ],
  );
}

/** @param {ReplayScreen} screen */
export function openMoments(screen) {
  new Dialog(
    () => t("review.title"),
    (dialog) => [
      momentList(screen.state, {
        jump(at) {
          dialog.close();
          screen.jump(at);
        },
        review: () => screen.review(),
      }),
      h("p.muted", null, t("review.about")),
      chanceTable(screen.state),
    ],
  );
}

/** @param {ReplayScreen} screen */
export function openLessons(screen) {
  const { lessons } = screen;
  screen.pause();
  new Dialog(
    () => t("lesson.list"),
    (dialog) => [
      choice(screen.state, (seat) => lessons.choose(seat)),
      lessonList(screen.state, (at) => {
        dialog.close();
        lessons.open(at);
      }),
      retry(screen.state, screen),
      h(
        "div.row",
        null,
        link(t("home"), "#/", { icon: "home" }),
        button(
          t("lesson.whole_game"),
          () => {
            dialog.close();
            return lessons.close();
          },
          { icon: "chart" },
        ),
      ),
    ],
  );
}

/** @param {State} state */
function openLog({ positions, replay, at }) {
  new Dialog(
    () => t("log.title"),
    () => log(positions[at], replay.events),
  );
}
