/** One's own games, to resume, replay or delete: their state and their scene. */

/** @import { ListedTable, TableList } from "../api/types.js" */
/** @import { Commands, Home } from "./home.js" */

import { nameOf } from "../game/words.js";
import { untilDeadline } from "../lib/deadline.js";
import { h } from "../lib/dom.js";
import { listed as inWords, isolated, language, t } from "../lib/i18n.js";
import { button, link } from "../lib/widgets.js";
import { isWaiting } from "../notifications/badge.js";
import { face } from "../players/portrait.js";

/**
 * @typedef {TableList["tables"][number]} Listed
 *
 * @typedef {object} Games
 * @property {"loading" | "listed"} mode
 * @property {Listed[]} games all that have arrived, the last played first
 * @property {number} shown how many of them; of the next few, those that still run show too
 * @property {Record<string, string>} older by owner key with more games: the time they lie before
 * @property {boolean} forgetful whether this browser may drop the keys by itself
 */

const [SHOWN_AT_FIRST, SHOWN_AT_ONCE] = [3, 8];
/** As many as fit on the picture. The list has the others. */
const WAITING = 3;

/** @type {Games} */
export const NO_GAMES = {
  mode: "loading",
  games: [],
  shown: SHOWN_AT_FIRST,
  older: {},
  forgetful: false,
};

/**
 * One page of one key's games has arrived.
 * @template {Games} State
 * @param {State} state
 * @param {string} key
 * @param {TableList} page
 * @returns {State}
 */
export function listed(state, key, { tables, more }) {
  const byId = new Map([...state.games, ...tables].map((game) => [game.id, game]));
  const games = [...byId.values()].sort((a, b) => b.updated.localeCompare(a.updated));
  const { [key]: _, ...others } = state.older;
  const older = more ? { ...others, [key]: tables[tables.length - 1].updated } : others;
  return { ...state, mode: "listed", games, older };
}

/** @type {<State extends Games>(state: State) => State} */
export const showingMore = (state) => ({ ...state, shown: state.shown + SHOWN_AT_ONCE });

/** @type {<State extends Games>(state: State, id: string) => State} */
export const without = (state, id) => ({
  ...state,
  games: state.games.filter((game) => game.id !== id),
});

/**
 * The keys, each with its time, whose older games belong among those that are shown.
 * @param {Games} state
 */
export function pagesWanted({ games, shown, older }) {
  return Object.entries(older).filter(([, before]) => before >= (games[shown]?.updated ?? ""));
}

/**
 * @param {Home} state
 * @param {Commands} commands
 */
export function gamesScene({ mode, games, shown, older, forgetful }, commands) {
  const lastOver = games.find((game) => !game.damaged && !isRunning(game));
  const recent = games.filter(
    (game, index) =>
      index < shown || game === lastOver || (index < shown + SHOWN_AT_ONCE && isRunning(game)),
  );
  const chosen = [...new Set([...waiting(games), ...recent])];
  const more = games.length > chosen.length || Object.keys(older).length > 0;
  if (mode === "loading" || (!games.length && !more)) return null;
  const rows = chosen.map((game) => row(game, commands));
  return h(
    "section.card",
    null,
    h("h2", null, t("games.title")),
    h("ul.games", null, rows),
    more && button(t("games.more"), commands.more),
    forgetful && h("p.muted", null, t("may_forget")),
  );
}

/**
 * @param {Listed} game
 * @returns {game is ListedTable}
 */
export function isRunning(game) {
  return !game.damaged && game.phase !== "over";
}

/**
 * The games in which people elsewhere wait for this household, the most urgent first.
 * @param {Listed[]} games
 */
export function waiting(games) {
  return games
    .filter(isRunning)
    .filter(isWaiting)
    .sort((a, b) => (a.deadline ?? "").localeCompare(b.deadline ?? ""));
}

/**
 * The ways into the games that wait, and then into this player's last one.
 * @param {Home} state
 */
export function waitingLinks({ games, player }) {
  const awaited = waiting(games);
  const last = games.filter(isRunning).find(({ seats, pace }) => {
    const players = seats.flatMap((seat) => seat.player ?? []);
    return pace !== "slow" && (!(player && players.length) || players.includes(player.id));
  });
  return [...new Set([...awaited, ...(last ? [last] : [])])].slice(0, WAITING).map((game) => {
    const [isAwaited, names] = [awaited.includes(game), namesAt(game)];
    const others = names.filter((_, index) => !game.holds.includes(index + 1));
    const label = isAwaited
      ? t("games.waits", { names: inWords(others) })
      : `${t("games.go_on")} ${names.map(isolated).join(" · ")}`;
    return link(label, `#/table/${game.id}`, {
      icon: "play",
      class: ["resume", isAwaited && "awaited"],
    });
  });
}

/** @param {ListedTable} game */
function namesAt(game) {
  return game.seats.map((_, index) => nameOf(withLooks(game), index + 1));
}

/**
 * The list of tables calls a seat's look `dragon`.
 * @param {ListedTable} game
 */
function withLooks({ seats }) {
  return { seats: seats.map((seat) => ({ ...seat, look: seat.dragon })) };
}

/**
 * @param {Listed} game
 * @param {Commands} commands
 */
function row(game, commands) {
  const when = timeLeft(game) || dayOf(new Date(game.played));
  const words = (/** @type {string} */ title, /** @type {string} */ about) =>
    h("p", null, h("strong", null, title), h("span.muted", null, `${about} · ${when}`));
  const remove = button(t("games.delete"), () => commands.delete(game), {
    icon: "trash",
    bare: true,
  });
  if (game.damaged) {
    const save = button(t("save_record"), () => commands.saveRecord(game.id), {
      icon: "download",
      bare: true,
    });
    const told = words(t("games.damaged"), t("games.damaged_help"));
    return h("li.damaged", { key: game.id }, told, save, remove);
  }
  const names = namesAt(game);
  const about = standing(game, names);
  const seat = game.winner ?? (game.seats.findIndex(({ kind }) => kind === "bot") + 1 || 1);
  return h(
    "li",
    { key: game.id },
    face(withLooks(game), seat),
    words(names.map(isolated).join(" · "), about),
    game.phase === "over"
      ? link(t("games.replay"), `#/replay/${game.id}`)
      : link(t("games.resume"), `#/table/${game.id}`),
    remove,
  );
}

/** @param {Date} date which is told by its time if it is today */
function dayOf(date) {
  const now = new Date();
  if (date.toDateString() === now.toDateString())
    return date.toLocaleTimeString(language(), { timeStyle: "short" });
  const year = date.getFullYear() === now.getFullYear() ? undefined : "numeric";
  return date.toLocaleDateString(language(), { day: "numeric", month: "short", year });
}

/** @param {Listed} game */
function timeLeft(game) {
  if (!(isRunning(game) && game.your_turn && game.days && game.deadline)) return null;
  const { unit, count } = untilDeadline(game.days, game.deadline);
  if (!count) return t("games.hurry");
  return t(unit === "day" ? "games.days_left" : "games.hours_left", { count });
}

/**
 * @param {ListedTable} game
 * @param {string[]} names
 */
function standing({ phase, winner, your_turn, round, seats, pace, awaits, deadline }, names) {
  if (winner) {
    const name = names[winner - 1];
    return t(seats[winner - 1].resigned ? "games.stand_in_won" : "games.won", { name });
  }
  if (phase === "over") return t("status.no_winner");
  if (your_turn) return t("games.your_turn");
  if (pace === "slow" && awaits.length) {
    const key = Date.parse(deadline ?? "") < Date.now() ? "games.time_up" : "games.waiting_for";
    return t(key, { names: inWords(awaits.map((seat) => names[seat - 1])) });
  }
  return phase === "setup" ? t("games.setup") : t("status.round", { round });
}
