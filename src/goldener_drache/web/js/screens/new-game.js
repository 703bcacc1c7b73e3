/** New game: who plays, who starts, on which board, and the table's choices. */

/** @import { Options, Visit } from "../types.js" */

import { dragon } from "../board/pieces.js";
import { request, startTable } from "../lib/api.js";
import { h, render } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { settingsButton } from "../lib/preferences.js";
import { setting } from "../lib/settings.js";
import { button, page, select, submit, textField, toggle } from "../lib/widgets.js";
import { BoardChoice } from "./board-choice.js";
import { LEVELS } from "./levels.js";

/** @typedef {{id: number, who: string, name: string}} Player who: "human", "open" or a level */

const [FEWEST, MOST] = [2, 5];
const LIGHTNING_SECONDS = [10, 20, 30, 60];
const TURN_SECONDS = [30, 60, 120, 300];

/** @param {Visit} visit */
export async function open(visit) {
  const boards = new BoardChoice(() => form.draw());
  const [{ limits }] = await Promise.all([
    request("GET", "server"),
    boards.load(visit.query.get("board")),
  ]);
  const form = new NewGame(visit.root, boards, limits.name_length);
  form.draw();
  return () => form.draw();
}

/**
 * Enter after a name must not start the game while other names are still missing.
 * @param {KeyboardEvent & {target: HTMLInputElement}} event
 */
function toNextName(event) {
  if (event.key !== "Enter") return;
  event.preventDefault();
  const stops = [...document.querySelectorAll(".players input:enabled, .go")];
  /** @type {HTMLElement} */ (stops[stops.indexOf(event.target) + 1]).focus();
}

class NewGame {
  /** @type {Player[]} */
  players = [
    { id: 1, who: "human", name: setting("name") },
    { id: 2, who: "human", name: "" },
  ];
  /** A player's id, or "lot". */
  first = "1";
  /**
   * Hints are left to the server until they are chosen: on against bots, off between people.
   * @type {Partial<Options>}
   */
  options = { memory_aid: true, open_holders: false };

  /**
   * @param {HTMLElement} root
   * @param {BoardChoice} boards
   * @param {number} nameLength
   */
  constructor(root, boards, nameLength) {
    this.root = root;
    this.boards = boards;
    this.nameLength = nameLength;
  }

  /** The players by seat: whoever starts has seat 1, and the others keep their order. */
  get seated() {
    const first = this.players.findIndex(({ id }) => `${id}` === this.first);
    return first < 0
      ? this.players
      : [...this.players.slice(first), ...this.players.slice(0, first)];
  }

  /**
   * @template {object} T
   * @param {T} target
   * @param {Partial<T>} changes
   */
  change(target, changes) {
    Object.assign(target, changes);
    this.draw();
  }

  draw() {
    const form = h(
      "form.new-game",
      { onsubmit: submit(() => this.#start()) },
      h("section.card", null, h("h2", null, t("new.players")), this.#players()),
      h("section.card", null, h("h2", null, t("new.board")), this.boards.fields()),
      h("section.card", null, h("h2", null, t("new.options")), this.#options()),
      h("button.button.primary.go", { type: "submit" }, t("new.start")),
    );
    render(this.root, page(t("new.title"), settingsButton(), form));
  }

  #players() {
    const { players } = this;
    const add = () => {
      const id = Math.max(...players.map((player) => player.id)) + 1;
      players.push({ id, who: "human", name: "" });
      this.draw();
    };
    /** @type {[string, string][]} */
    const starters = players.map(({ id, name, who }, index) => [
      `${id}`,
      (who !== "open" && name.trim()) || t("new.player", { number: index + 1 }),
    ]);
    return [
      h(
        "ol.players",
        null,
        players.map((player, index) => this.#player(player, index + 1)),
      ),
      button(t("new.add"), add, { icon: "plus", off: players.length === MOST && t("new.most") }),
      select(t("new.first"), this.first, [...starters, ["lot", t("new.lot")]], (first) => {
        this.first = first;
        this.draw();
      }),
    ];
  }

  /**
   * @param {Player} player
   * @param {number} number
   */
  #player(player, number) {
    const seat = this.seated.indexOf(player) + 1;
    /** @type {[string, string][]} */
    const kinds = ["human", "open", ...LEVELS].map((who) => [
      who,
      LEVELS.includes(who) ? t("seat.computer", { level: t(`level.${who}`) }) : t(`new.${who}`),
    ]);
    const remove = () => {
      this.players = this.players.filter((other) => other !== player);
      if (this.first === `${player.id}`) this.first = `${this.players[0].id}`;
      this.draw();
    };
    const isOpen = player.who === "open";
    return h(
      "li",
      { key: player.id },
      dragon(seat),
      textField(
        t("new.name", { number }),
        isOpen ? "" : player.name,
        (name) => this.change(player, { name }),
        {
          bare: true,
          name: "name",
          enterkeyhint: "next",
          onkeydown: toNextName,
          maxlength: this.nameLength,
          disabled: isOpen,
          placeholder: t(isOpen ? "new.guest_names" : "new.name_hint"),
        },
      ),
      select(t("new.who", { number }), player.who, kinds, (who) => this.change(player, { who }), {
        bare: true,
        name: "who",
      }),
      button(t("new.remove", { number }), remove, {
        icon: "close",
        bare: true,
        off: this.players.length === FEWEST && t("new.fewest"),
      }),
    );
  }

  #options() {
    const { options } = this;
    const people = this.players.filter(({ who }) => !LEVELS.includes(who)).length;
    const flag = (/** @type {"memory_aid" | "open_holders" | "hints"} */ name) =>
      toggle(
        t(`new.${name}`),
        options[name] ?? people <= 1,
        (on) => this.change(options, { [name]: on }),
        t(`new.${name}_help`),
      );
    /**
     * @param {"lightning_seconds" | "turn_seconds"} name
     * @param {number[]} times
     */
    const timer = (name, times) =>
      select(
        t(`new.${name}`),
        `${options[name] ?? 0}`,
        [0, ...times].map((count) => [
          `${count}`,
          t(count ? "new.seconds" : "new.no_limit", { count }),
        ]),
        (seconds) => this.change(options, { [name]: Number(seconds) || null }),
        { name },
      );
    return [
      flag("memory_aid"),
      flag("open_holders"),
      flag("hints"),
      timer("lightning_seconds", LIGHTNING_SECONDS),
      timer("turn_seconds", TURN_SECONDS),
    ];
  }

  #start() {
    const turn = this.first === "lot" ? Math.floor(Math.random() * this.players.length) : 0;
    const order = [...this.seated.slice(turn), ...this.seated.slice(0, turn)];
    const seats = order.map(({ who, name }) => {
      if (who === "open") return { kind: who };
      const kind = LEVELS.includes(who) ? { kind: "bot", level: who } : { kind: who };
      return { ...kind, name: name.trim() || null };
    });
    return startTable({ seats, options: this.options, ...this.boards.chosen() });
  }
}
