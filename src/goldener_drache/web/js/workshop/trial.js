/** "Test this board": asks the server for a few bot games at a time, until there are enough. */

/** @import { Figures } from "./figures.js" */

import { Refused, request } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { announce, report } from "../lib/notice.js";
import { button, select } from "../lib/widgets.js";
import { figures, summary } from "./figures.js";

const GAMES = 200;
const PLAYERS = [2, 3, 4, 5];

export class Trial {
  #players = PLAYERS[0];
  /** @type {string[]} */
  #rows = [];
  /** @type {Map<string, Figures>} by players and rows, so that an undo brings them back */
  #results = new Map();
  /** @type {{stop: AbortController, goal: number} | null} */
  #run = null;

  /**
   * @param {number} mostGames
   * @param {AbortSignal} left
   * @param {() => void} draw
   */
  constructor(mostGames, left, draw) {
    this.mostGames = mostGames;
    this.draw = draw;
    left.addEventListener("abort", () => this.#stop());
  }

  /**
   * Figures belong to one board: a change stops the games.
   * @param {string[]} rows
   */
  follow(rows) {
    if (`${rows}` !== `${this.#rows}`) this.#stop();
    this.#rows = rows;
  }

  /** @param {string | false} invalid the board's first fault */
  section(invalid) {
    const found = this.#results.get(this.#subject);
    const games = found?.games ?? 0;
    const choose = (/** @type {string} */ players) => {
      this.#stop();
      this.#players = Number(players);
      this.draw();
    };
    /** @type {[string, string][]} */
    const choices = PLAYERS.map((count) => [`${count}`, t("workshop.test.players", { count })]);
    const goal = this.#run?.goal;
    const label = goal ? "stop" : games ? "more" : "start";
    return h(
      "section.card.trial",
      null,
      h("h2", null, t("workshop.test.title")),
      h("p", null, t("workshop.test.pitch", { games: GAMES })),
      h(
        "div.buttons",
        null,
        select(t("workshop.test.how_many"), `${this.#players}`, choices, choose, {
          bare: true,
          name: "players",
        }),
        button(t(`workshop.test.${label}`), () => this.#toggle(), {
          icon: goal ? "pause" : "chart",
          key: "run",
          off: !goal && (invalid || (games >= this.mostGames && t("workshop.test.enough"))),
        }),
      ),
      goal &&
        h(
          "label.games-played",
          null,
          h("progress", { max: goal, value: games }),
          t("workshop.test.progress", { games, goal }),
        ),
      found && figures(found, this.#rows),
    );
  }

  get #subject() {
    return `${this.#players} ${this.#rows}`;
  }

  #toggle() {
    if (this.#run) this.#stop();
    else this.#play().catch(report);
    this.draw();
  }

  #stop() {
    this.#run?.stop.abort();
    this.#run = null;
  }

  async #play() {
    const subject = this.#subject;
    let found = this.#results.get(subject);
    const goal = Math.min(this.mostGames, (Math.floor((found?.games ?? 0) / GAMES) + 1) * GAMES);
    const run = { stop: new AbortController(), goal };
    const { signal } = run.stop;
    this.#run = run;
    try {
      while (!found || found.games < goal) {
        const body = { rows: this.#rows, players: this.#players, games: goal, tally: found?.tally };
        found = /** @type {Figures} */ (await request("POST", "boards/trial", { body, signal }));
        this.#results.set(subject, found);
        this.draw();
      }
      announce(summary(found));
    } catch (error) {
      if (!(signal.aborted && error instanceof Refused)) throw error;
    } finally {
      if (this.#run === run) this.#run = null;
      this.draw();
    }
  }
}
