/** The hats that a player's crowns have earned. The choice stays on this screen. */

/** @import { PlayerDocument as Player } from "../api/types.js" */

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { button } from "../lib/widgets.js";
import { hatOf, hatted } from "../rivals/hats.js";

/**
 * @param {Player} player
 * @param {(hat: string) => unknown} pick
 */
export function wardrobeScene(player, pick) {
  if (!player.beaten.length) return h("p.muted", null, t("player.no_hats"));
  const worn = hatOf({ player: player.id }) ?? "";
  const hats = ["", ...player.beaten].map((hat) => {
    const label = hat ? t("player.hat", { name: t(`level.${hat}`) }) : t("player.no_hat");
    return {
      ...button(label, () => pick(hat), { bare: true, "aria-pressed": hat === worn }),
      children: [hatted(player.dragon, hat)],
    };
  });
  return [
    h("p.muted", null, t("player.hats")),
    h("div.looks.hats", { role: "group", "aria-label": t("player.hats") }, hats),
  ];
}
