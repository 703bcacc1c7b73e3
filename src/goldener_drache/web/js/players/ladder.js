/** The ten rivals in a row, with those that a player has beaten. Any of them can be picked. */

/** @import { PlayerDocument as Player } from "../api/types.js" */

import { LADDER } from "../api/ladder.js";
import { Dialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { loadStyle } from "../lib/styles.js";
import { button, icon } from "../lib/widgets.js";
import { matchOf } from "./match.js";
import { portrait } from "./portrait.js";
import { stepOf } from "./rivals.js";

/**
 * @typedef {object} Climb
 * @property {import("./playing.js").Playing & Partial<Player> | null} player
 * @property {string[]} playable the levels that can play here
 */

/**
 * @param {Climb} climb
 * @param {(level: string) => unknown} pick
 */
export function ladderScene({ player, playable }, pick) {
  const steps = LADDER.map((level) => {
    const { look, isMatched } = matchOf(player, level);
    const isBeaten = player?.beaten?.includes(level);
    const name = t(`level.${level}`);
    const plain = button(name, () => pick(level), {
      off: !playable.includes(level) && t("ladder.cannot_play", { name }),
      class: [isMatched && "matched", isBeaten && "beaten"].filter(Boolean),
      "data-level": level,
    });
    const children = [
      portrait(level, look),
      h(
        "span",
        null,
        h("strong", null, name),
        " ",
        h("small", null, t("match.step", { step: stepOf(level) })),
        isMatched && h("small.tag", null, ` ${t("ladder.matched")}`),
      ),
      ...(isBeaten
        ? [h("span.won", { role: "img", "aria-label": t("ladder.beaten") }, icon("crown"))]
        : []),
    ];
    return h("li", { key: level }, { ...plain, children });
  });
  return h("ol.ladder", null, steps);
}

/**
 * @param {() => Climb} climb as it is now: the service may answer while the dialog is open
 * @param {(level: string) => unknown} pick
 */
export async function openLadder(climb, pick) {
  await loadStyle("players");
  new Dialog(
    () => t("ladder.title"),
    (dialog) => [
      h("p.muted", null, t("ladder.help")),
      ladderScene(climb(), (level) => {
        pick(level);
        dialog.close();
      }),
    ],
  );
}
