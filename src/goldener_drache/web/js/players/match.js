/** A game against one rival: how it is shown, and how it starts. */

/** @import { Playing } from "./playing.js" */
/** @import { Pairing } from "./resting.js" */

import { FIRST_MATCH } from "../api/ladder.js";
import { Refused } from "../api/refusal.js";
import { call, goToNewTable } from "../api/transport.js";
import { LOOKS } from "../board/pieces.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { remember, setting } from "../lib/settings.js";
import { playAs, playerCalled, playing } from "./playing.js";
import { portrait } from "./portrait.js";
import { restingOrNew } from "./resting.js";
import { lookFor, stepOf } from "./rivals.js";
import { usualInWords, usualRequest } from "./usual.js";

/**
 * @param {Partial<Playing> | null | undefined} player
 * @param {string} [chosen] a level in place of the one that matches the player
 */
export function matchOf(player, chosen) {
  const matched = player?.next_match ?? FIRST_MATCH;
  const level = chosen || matched.level;
  const isMatched = level === matched.level;
  const look = lookFor(level, [player?.dragon ?? LOOKS[0]]);
  return { level, look, isMatched, starts: matched.starts, withoutCards: matched.without_cards };
}

/**
 * The player is the one who is playing from then on. Without any, the service makes one. A game
 * that they still have against this rival comes first.
 * @param {Playing | null} player
 * @param {string} [chosen]
 */
export function startMatch(player, chosen) {
  return goToNewTable(async () => {
    // A name from before there were players stays its owner's.
    const known = player ?? (setting("name") ? await playerCalled(setting("name")) : undefined);
    const { level, look } = matchOf(known, chosen);
    const usual = await usualRequest();
    /** @type {Pairing["isSame"]} */
    const isSame = ({ options }, game) =>
      game.board_name === (usual.board_name ?? null) &&
      options.as_in_box === usual.options?.as_in_box &&
      (options.as_in_box || options.memory_aid === usual.options?.memory_aid);
    /** @param {boolean} gaveUp a loss can change the match, but this rival was asked for */
    const create = async (gaveUp) => {
      const wish = { player: known?.id, level: gaveUp ? level : chosen || null, dragon: look };
      const started = await call("start_match", { ...wish, ...usual, fewer_questions: true });
      playAs({ ...known, ...started.player });
      return started;
    };
    try {
      const table = await (known
        ? restingOrNew({ player: known.id, level, isSame }, create)
        : create(false));
      if (known && known.id !== playing()?.id) playAs(known);
      remember("level", "");
      return table;
    } catch (error) {
      const isGone = error instanceof Refused && error.refusal.code === "no_such_player";
      if (isGone && playing()?.id === known?.id) playAs(null);
      throw error;
    }
  });
}

/** @param {ReturnType<typeof matchOf>} match */
export function rivalCard({ level, look, isMatched, starts, withoutCards }) {
  const name = t(`level.${level}`);
  const facts = [
    t(isMatched && withoutCards ? "match.without_cards" : "match.step", { step: stepOf(level) }),
    isMatched && t(starts ? "match.you_start" : "match.rival_starts", { name }),
    ...usualInWords(),
  ];
  return h(
    "div.rival-card",
    { "data-level": level },
    portrait(level, look),
    h(
      "div",
      null,
      h("h2", null, h("small", null, t(isMatched ? "match.next" : "match.chosen")), " ", name),
      h("p", null, h("q", null, t(`line.${level}`))),
      h("p.muted", null, facts.filter(Boolean).join("\u00a0· ")),
    ),
  );
}
