/** A puzzle's menu, and its link. */

/** @import { Store } from "../lib/store.js" */
/** @import { Commands } from "./solver.js" */
/** @import { Solving } from "./solving.js" */

import { log } from "../game/log.js";
import { boardInWords, seatInWords } from "../game/words.js";
import { Dialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { reportUnloaded } from "../lib/notice.js";
import { openSettings } from "../lib/preferences.js";
import { shareLink } from "../lib/share.js";
import { button } from "../lib/widgets.js";
import { face } from "../players/portrait.js";
import { briefing, kindTitle } from "./words.js";

/** @type {(store: Store<Solving>, commands: Commands) => void} */
export function openMenu(store, commands) {
  const { kind, own, difficulty } = store.state.puzzle;
  const openRules = () =>
    import("../teach/rules.js").then((rules) => rules.openInDialog()).catch(reportUnloaded);
  new Dialog(
    () => kindTitle(kind),
    (menu) => {
      const { position, events } = store.state.shown;
      const restart = () => {
        menu.close();
        return commands.restart();
      };
      return [
        briefing(store.state).map((text) => h("p", null, text)),
        h(
          "p.muted",
          null,
          difficulty ? t(`puzzle.difficulty.${difficulty}`) : t("puzzle.from_own"),
        ),
        h(
          "div.tiles",
          null,
          button(t("puzzle.restart"), restart, { icon: "first" }),
          button(t("puzzle.another"), commands.next, { icon: "next" }),
          !own && button(t("puzzle.share"), commands.share, { icon: "link" }),
          button(t("rules"), openRules, { icon: "book" }),
          button(t("settings.title"), openSettings, { icon: "settings" }),
        ),
        h("details.help", null, h("summary", null, t("puzzle.in_words")), [
          position.seats.map((seat) =>
            h("p.with-dragon", null, face(position, seat.seat), seatInWords(position, seat)),
          ),
          h("p", null, boardInWords(position.board.rows)),
        ]),
        events.length > 0 &&
          h("details.help", null, h("summary", null, t("log.title")), log(position, events)),
        h("small", null, t("puzzle.keys")),
      ];
    },
  );
}

/** @param {string} id */
export function openLink(id) {
  const { href, hostname } = new URL(`#/puzzle/${id}`, location.href);
  const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(hostname);
  new Dialog(
    () => t("puzzle.share_title"),
    () => [h("p", null, t(isLocal ? "puzzle.share_local" : "puzzle.share_text")), shareLink(href)],
  );
}
