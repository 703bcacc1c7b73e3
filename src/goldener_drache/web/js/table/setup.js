/** Set-up: choosing the stone under the dragon and the order of the holder. */

/** @import { Scene } from "../game/stage.js" */
/** @import { Wind } from "../types.js" */
/** @import { TableScreen } from "./screen.js" */

import { places } from "../board/geometry.js";
import { dragon } from "../board/pieces.js";
import { lettered } from "../game/holder.js";
import { dragonsOf } from "../game/stage.js";
import { nameOf, windName } from "../game/words.js";
import { tableRequest } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { announce, report } from "../lib/notice.js";
import { button } from "../lib/widgets.js";
import { canInvite, openInvitation } from "./invite.js";

export class SetUp {
  /**
   * One seat's arrangement so far. On a shared screen it exists only while the curtain is open.
   * @type {{seat: number, winds: Wind[], side: string | undefined} | null}
   */
  #draft = null;
  /** @type {Wind | null} */
  #lifted = null;
  #askedFor = 0;

  /** @param {TableScreen} screen */
  constructor(screen) {
    this.screen = screen;
  }

  /** @returns {Partial<Scene>} */
  scene() {
    const { table, own, connection } = this.screen;
    if (table.phase !== "setup") return {};
    const seat = table.seats.find(
      (one) => own.includes(one.seat) && !one.ready && !one.stand_in,
    )?.seat;
    if (this.#draft?.seat !== seat) this.#draft = null;
    const dragons = [...dragonsOf(table), ...this.#waitingDragons()];
    if (!seat || !connection.online) {
      this.#askedFor = 0;
      return { dragons, tray: h("p.curtain", null, t("setup.wait")) };
    }
    const name = nameOf(table, seat);
    const curtained = own.length > 1 && !table.options.open_holders;
    if (!this.#draft && curtained) return { dragons, ...this.#curtain(seat, name) };
    if (!this.#draft && this.#askedFor !== seat) this.#suggest(seat).catch(report);
    const text = t(own.length > 1 ? "setup.named" : "setup.you", { name });
    // A rematch gives everyone another seat, and so another dragon.
    const rotated = table.seats.some(({ wins }) => wins);
    const detail = t(rotated ? "setup.new_dragon" : "setup.help", { colour: t(`dragon.${seat}`) });
    return {
      dragons,
      status: { seat, text, detail, urgent: true },
      tray: arranging(seat, this.#draft?.winds ?? [], this.#lifted, (wind) => this.#tap(wind)),
      actions: this.#actions(seat, curtained),
      side: primer(),
    };
  }

  /** The dragons that have yet to set up wait on their start fields. */
  #waitingDragons() {
    const { seats, board } = this.screen.table;
    const all = places(board.rows).sort((a, b) => a.column - b.column);
    return seats
      .filter(({ field }) => !field)
      .map(({ seat }) => {
        const starts = all.filter(({ symbol }) => symbol === `${seat}`);
        const draft = this.#draft?.seat === seat ? this.#draft : null;
        const { field } = starts[draft?.side === "right" ? 1 : 0];
        const state = /** @type {"active" | false} */ (draft ? "active" : false);
        return { seat, field, under: draft?.winds[0], state };
      });
  }

  /**
   * @param {number} seat
   * @param {string} name
   * @returns {Partial<Scene>}
   */
  #curtain(seat, name) {
    const detail = t("setup.look_away");
    return {
      status: { seat, text: t("setup.hand_over", { name }), detail, urgent: true },
      tray: h("p.curtain", null, t("setup.curtain", { name })),
      actions: [
        button(t("setup.open"), () => this.#suggest(seat), {
          icon: "eye",
          key: "go",
          class: "primary",
          "data-action": "curtain",
        }),
        this.#invite(),
      ],
    };
  }

  /**
   * @param {number} seat
   * @param {boolean} curtained
   */
  #actions(seat, curtained) {
    const draft = this.#draft;
    const flip = () => {
      if (draft) draft.side = draft.side === "left" ? "right" : "left";
      this.screen.draw();
    };
    const hide = () => {
      this.#draft = null;
      this.screen.draw();
    };
    return [
      curtained && button(t("peek.stop"), hide, { icon: "eye" }),
      button(t("setup.suggest"), () => this.#suggest(seat), { icon: "shuffle" }),
      draft?.side && button(t(`setup.${draft.side}`), flip, { icon: "flag" }),
      !curtained && this.#invite(),
      button(t("setup.ready"), () => this.#send(), {
        icon: "check",
        key: "go",
        class: "primary",
        "data-action": "ready",
        off: !draft,
      }),
    ];
  }

  #invite() {
    const { screen } = this;
    const invite = () => openInvitation(screen);
    return canInvite(screen.table) && button(t("invite.button"), invite, { icon: "link" });
  }

  /**
   * The first tap lifts a stone, and the second swaps it with another.
   * @param {Wind} wind
   */
  #tap(wind) {
    const [draft, lifted] = [this.#draft, this.#lifted];
    if (draft && lifted && lifted !== wind) {
      draft.winds = swapped(draft.winds, wind, lifted);
      this.#readOut(draft.winds);
    }
    this.#lifted = lifted ? null : wind;
    this.screen.draw();
  }

  /** @param {number} seat */
  async #suggest(seat) {
    this.#askedFor = seat;
    const { action } = await tableRequest("GET", this.screen.id, `/seats/${seat}/suggestion`);
    const words = action.split(" ");
    this.#draft = { seat, winds: words.slice(1, 7), side: words[7] };
    this.#lifted = null;
    this.#readOut(this.#draft.winds);
    this.screen.draw();
  }

  /** @param {Wind[]} winds */
  #readOut(winds) {
    // What is spoken stays in the page for a while, and a shared screen must keep no secret.
    if (this.screen.own.length > 1) return;
    const [under, ...holder] = winds.map(windName);
    announce(t("read.stones", { under, holder: holder.join(", ") }));
  }

  async #send() {
    if (!this.#draft) return;
    const { seat, winds, side } = this.#draft;
    const action = ["start", ...winds, side ?? ""].join(" ").trim();
    await this.screen.connection.act({ seat, step: this.screen.table.step, action });
  }
}

/**
 * The six stones as buttons: the one under the dragon, then the holder.
 * @param {number} seat
 * @param {Wind[]} winds
 * @param {Wind | null} lifted
 * @param {(wind: Wind) => void} tap
 */
export function arranging(seat, winds, lifted, tap) {
  const slots = winds.map((wind, index) =>
    h(
      "button.slot",
      {
        type: "button",
        key: index,
        class: [index === 1 && "front", wind === lifted && "picked"],
        "aria-pressed": wind === lifted,
        "aria-label": t(index ? "setup.place" : "setup.under", { index, wind: windName(wind) }),
        onclick: () => tap(wind),
      },
      lettered(wind),
    ),
  );
  return h(
    "div.arranging",
    null,
    h("p.caption", null, t("setup.under_caption"), h("span", null, t("setup.holder_caption"))),
    h("div.perch", null, dragon(seat), slots[0]),
    h("div.rack", null, slots.slice(1)),
  );
}

/**
 * @param {Wind[]} winds
 * @param {Wind} one
 * @param {Wind} other
 */
export function swapped(winds, one, other) {
  return winds.map((wind) => (wind === one ? other : wind === other ? one : wind));
}

/** For those who skipped the tutorial. It takes the place of the log, which has nothing to tell yet. */
function primer() {
  const lines = ["goal", "turn", "swap", "cards"].map((key) => h("li", null, t(`primer.${key}`)));
  return h(
    "section.primer",
    { tabindex: 0, "aria-label": t("primer.title") },
    h("h2", null, t("primer.title")),
    h("ul", null, lines),
  );
}
