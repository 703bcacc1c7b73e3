/** Use on another device: one shows a code, the other enters it, and both confirm. */

/** @import { OtherDevice, PairingDocument as Pairing } from "../api/types.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Visit } from "../types.js" */

import { ownerKeys } from "../api/keys.js";
import { Refused, refusalText } from "../api/refusal.js";
import { call } from "../api/transport.js";
import { dragon } from "../board/pieces.js";
import { Dialog } from "../lib/dialog.js";
import { h, render } from "../lib/dom.js";
import { loadMessages, t } from "../lib/i18n.js";
import { offline } from "../lib/offline.js";
import { setting } from "../lib/settings.js";
import { inTheApp, shownCode } from "../lib/share.js";
import { loadStyle } from "../lib/styles.js";
import { button, icon, page } from "../lib/widgets.js";
import { settleNamesakes } from "../players/namesakes.js";
import { playerName } from "../players/playing.js";
import { sharing } from "../table/sharing.js";
import { kindInWords, ownKind } from "./device-kind.js";

const POLL_MS = 700;

/**
 * The screen of a code's link. A code works once, so only a press uses it: a messenger loads links
 * to preview them, and an iPhone opens them in Safari when the app may be meant.
 * @param {Visit} visit
 */
export function open({ root, id: code, signal }) {
  const enter = async () => {
    await enterCode(code);
    if (!signal.aborted) location.replace("#/");
  };
  const draw = () => {
    const go = button(t("enter.go"), enter, { class: "primary" });
    const parts = [h("p", null, t("pairing.link")), shownCode(code), go, inTheApp()];
    render(root, page(t("devices.title"), null, h("section.card.stack", null, parts)));
  };
  draw();
  return draw;
}

/** Resolves when all its dialogs have closed. */
export async function showCode() {
  await Promise.all([loadMessages("devices", "table"), loadStyle("devices")]);
  const shown = new Meeting("shows");
  const shared = await sharing(async () => {
    const offer = await call("offer_pairing", { kind: ownKind() });
    shown.begin(offer.pairing);
    return offer;
  });
  await shown.hold(shared);
}

/**
 * Resolves when all its dialogs have closed.
 * @param {string} code
 * @param {() => void} [ended] called first, when its own dialog has closed
 */
export async function enterCode(code, ended) {
  await Promise.all([loadMessages("devices"), loadStyle("devices")]);
  const entered = new Meeting("enters");
  entered.begin(await call("enter_pairing", { code, kind: ownKind() }));
  await entered.hold(undefined, ended);
}

/** One device's side of a pairing, and its dialog. */
class Meeting {
  /** @type {Pairing} */
  #pairing = { id: "", state: "waiting", seconds: 0, agrees: false, other: null };
  /** @type {Refused | null} why the last look for news failed */
  #trouble = null;
  /** Counts the answers, so that a look which began before one cannot undo it. */
  #changes = 0;

  /** @param {"shows" | "enters"} role */
  constructor(role) {
    this.role = role;
  }

  /** @param {Pairing} pairing in place of any earlier one, whose code then ends */
  begin(pairing) {
    this.#withdraw();
    this.#become(pairing);
  }

  /**
   * @param {Awaited<ReturnType<typeof sharing>>} [shared] on the device that shows the code
   * @param {() => void} [ended]
   */
  async hold(shared, ended) {
    let isOpen = true;
    const dialog = new Dialog(
      () => t(this.role === "shows" ? "devices.add" : "devices.title"),
      (self) => [
        this.#scene(self, shared),
        this.#trouble && h("p.advice", { role: "alert" }, refusalText(this.#trouble.refusal)),
      ],
    );
    const look = async () => {
      if (!isOpen) return;
      if (this.#isUnderWay) await this.#look();
      dialog.draw();
      setTimeout(look, POLL_MS);
    };
    setTimeout(look, POLL_MS);
    await dialog.closed;
    isOpen = false;
    ended?.();
    await this.#withdraw();
    if (this.#pairing.state !== "joined") return;
    if (offline.app) await caughtUp();
    // Only one device asks, or the same question would be open on both.
    if (this.role === "enters") await settleNamesakes();
    dispatchEvent(new Event("household"));
  }

  get #isUnderWay() {
    return Boolean(this.#pairing.id) && ["waiting", "asking"].includes(this.#pairing.state);
  }

  /** @param {Pairing} pairing */
  #become(pairing) {
    const hasJoined = pairing.state === "joined" && this.#pairing.state !== "joined";
    [this.#pairing, this.#trouble] = [pairing, null];
    this.#changes++;
    if (hasJoined) dispatchEvent(new Event("rekeyed"));
  }

  async #look() {
    const known = this.#changes;
    try {
      const pairing = await call("read_pairing", { pairing: this.#pairing.id });
      if (known === this.#changes) this.#become(pairing);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      if (error.status === 403) this.#become({ ...this.#pairing, state: "expired" });
      else this.#trouble = error;
    }
  }

  /** @param {boolean} agree */
  async #answer(agree) {
    const { id } = this.#pairing;
    const pairing = await call("answer_pairing", { pairing: id, agree });
    if (id === this.#pairing.id) this.#become(pairing);
  }

  /** If this does not arrive, the code ends by itself. */
  async #withdraw() {
    if (this.#pairing.id && this.#pairing.state !== "joined")
      await this.#answer(false).catch(console.warn);
  }

  /**
   * @param {Dialog} dialog
   * @param {Awaited<ReturnType<typeof sharing>>} [shared]
   * @returns {Child}
   */
  #scene(dialog, shared) {
    const { state, other, agrees, seconds } = this.#pairing;
    const close = () => dialog.close();
    if (state === "waiting") {
      const count = Math.max(1, Math.ceil(seconds / 60));
      return [
        shared?.scene(dialog, t("pairing.how")),
        h("p.muted", null, t("pairing.lasts", { count })),
      ];
    }
    if (other) {
      const agree = () => this.#answer(true).then(() => dialog.draw());
      return [
        h("p", { role: "alert", key: "ask" }, t(`pairing.${this.role}.question`)),
        otherDevice(other),
        agrees
          ? h("p.advice", { role: "status", key: "wait" }, t("pairing.wait"))
          : h("p.muted", null, t("pairing.warning")),
        h(
          "div.row",
          null,
          button(t(agrees ? "cancel" : "pairing.no"), close),
          !agrees && button(t("pairing.yes"), agree, { class: "primary" }),
        ),
      ];
    }
    const again = state !== "joined" && shared;
    return [
      h("p", { role: "alert", key: state }, t(`pairing.${state}`)),
      again
        ? button(t("pairing.again"), () => again.renew(dialog), { icon: "again", class: "primary" })
        : button(t("pairing.done"), close, { class: "primary" }),
    ];
  }
}

/** The app answers from the device, which must first hear of the other's players. */
async function caughtUp() {
  const [key] = ownerKeys();
  if (setting("at_home").includes(key)) await (await import("../app/steps.js")).catchUp(key);
}

/** @param {OtherDevice} other */
function otherDevice({ kind, players }) {
  const player = (/** @type {OtherDevice["players"][number]} */ one) =>
    h("li", null, dragon(one.dragon), h("span", { dir: "auto" }, playerName(one)));
  return h(
    "section.other-device",
    null,
    h("h3", null, icon("phone"), kindInWords(kind)),
    players.length ? h("ul", null, players.map(player)) : h("p.muted", null, t("pairing.nobody")),
  );
}
