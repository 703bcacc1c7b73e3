/** One's own games, to resume, replay or delete. */

import { dragon } from "../board/pieces.js";
import { nameOf } from "../game/words.js";
import { keepKey, ownerKeys, request, tableRequest } from "../lib/api.js";
import { confirmed } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { language, t } from "../lib/i18n.js";
import { report } from "../lib/notice.js";
import { button, link } from "../lib/widgets.js";

/**
 * @typedef {object} Listed
 * @property {string} id
 * @property {{name: string | null, kind: string, level: string | null}[]} seats
 * @property {boolean} is_host
 * @property {"setup" | "play" | "over"} phase
 * @property {number} round
 * @property {number | null} winner
 * @property {boolean} your_turn
 * @property {string} updated
 */

const SHOWN_AT_ONCE = 8;

export class MyGames {
  /** @type {Listed[]} */
  #games = [];
  #shown = SHOWN_AT_ONCE;

  /** @param {() => void} draw */
  constructor(draw) {
    this.draw = draw;
  }

  /** @param {string} [before] only games last played before this time */
  async load(before) {
    const query = before ? `?before=${encodeURIComponent(before)}` : "";
    for (const key of ownerKeys()) {
      const { tables = [] } =
        (await request("GET", `my/tables${query}`, { key }).catch(report)) ?? {};
      for (const game of /** @type {Listed[]} */ (tables)) {
        keepKey(game.id, key);
        if (!this.#games.some(({ id }) => id === game.id)) this.#games.push(game);
      }
    }
    this.#games.sort((a, b) => b.updated.localeCompare(a.updated));
    this.draw();
  }

  section() {
    if (!this.#games.length) return null;
    const more = () => {
      this.#shown += SHOWN_AT_ONCE;
      return this.load(this.#games.at(-1)?.updated);
    };
    return h(
      "section.card",
      null,
      h("h2", null, t("games.title")),
      h(
        "ul.games",
        null,
        this.#games.slice(0, this.#shown).map((game) => this.#row(game)),
      ),
      this.#games.length > this.#shown && button(t("games.more"), more),
    );
  }

  /** @param {Listed} game */
  #row(game) {
    const over = game.phase === "over";
    const names = game.seats.map((_, index) => nameOf(game, index + 1));
    const when = new Date(game.updated).toLocaleString(language(), {
      dateStyle: "medium",
      timeStyle: "short",
    });
    return h(
      "li",
      { key: game.id },
      dragon(game.winner ?? 1),
      h(
        "p",
        null,
        h("strong", null, names.join(" · ")),
        h("span.muted", null, `${standing(game, names)} · ${when}`),
      ),
      over
        ? link(t("games.replay"), `#/replay/${game.id}`)
        : link(t("games.resume"), `#/table/${game.id}`, { class: game.your_turn && "primary" }),
      button(t("games.delete"), () => this.#delete(game), { icon: "trash", bare: true }),
    );
  }

  /** @param {Listed} game */
  async #delete(game) {
    const text = t(game.is_host ? "games.delete_text" : "games.forget_text");
    if (!(await confirmed(t("games.delete_title"), text, t("games.delete")))) return;
    await tableRequest("DELETE", game.id);
    this.#games = this.#games.filter((other) => other !== game);
    this.draw();
  }
}

/**
 * @param {Listed} game
 * @param {string[]} names
 */
function standing({ phase, winner, your_turn, round }, names) {
  if (winner) return t("games.won", { name: names[winner - 1] });
  if (phase === "over") return t("status.no_winner");
  if (your_turn) return t("games.your_turn");
  return phase === "setup" ? t("games.setup") : t("status.round", { round });
}
