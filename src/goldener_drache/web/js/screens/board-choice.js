/** Choosing the board of a new game: a shipped one, one's own, or a board file. */

import { board } from "../board/board.js";
import { boardInWords } from "../game/words.js";
import { ownerKeys, request } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { hasMessage, t } from "../lib/i18n.js";
import { fileButton, select } from "../lib/widgets.js";

/** @typedef {{id: string, name: string, rows: string[]}} Offered */

const CLASSIC = "classic";

export class BoardChoice {
  /** @type {Offered[]} */
  #boards = [];
  #id = CLASSIC;

  /** @param {() => void} draw */
  constructor(draw) {
    this.draw = draw;
  }

  /** @param {string | null} wanted the id of the board to start with */
  async load(wanted) {
    const lists = await Promise.all([
      request("GET", "boards"),
      ...ownerKeys().map((key) => request("GET", "my/boards", { key })),
    ]);
    this.#boards = lists.flatMap(({ boards }) => boards);
    this.#id = `${this.#boards.find(({ id }) => `${id}` === wanted)?.id ?? CLASSIC}`;
  }

  get #board() {
    return this.#boards.find(({ id }) => `${id}` === this.#id) ?? this.#boards[0];
  }

  /** The board's part of the request for a table. */
  chosen() {
    const { id, name, rows } = this.#board;
    return id === CLASSIC ? {} : { board: rows.join("\n"), board_name: name };
  }

  fields() {
    const { id: current, rows } = this.#board;
    /** @type {[string, string][]} */
    const names = this.#boards.map(({ id, name }) => [
      `${id}`,
      hasMessage(`board.${id}`) ? t(`board.${id}`) : name,
    ]);
    return [
      select(t("new.board"), this.#id, names, (id) => this.#choose(id), { bare: true }),
      h("div.preview", null, board({ rows, label: boardInWords(rows), plain: true })),
      current === CLASSIC && h("p.muted", null, t("new.reconstruction")),
      fileButton(t("new.board_file"), (file) => this.#read(file)),
    ];
  }

  /** @param {string} id */
  #choose(id) {
    this.#id = id;
    this.draw();
  }

  /** @param {File} file */
  async #read(file) {
    const { rows } = await request("POST", "boards/read", { body: file });
    const id = `file ${this.#boards.length}`;
    const name = [...file.name.replace(/(.)\.\w+$/, "$1")].slice(0, 30).join("");
    this.#boards.push({ id, name, rows });
    this.#choose(id);
  }
}
