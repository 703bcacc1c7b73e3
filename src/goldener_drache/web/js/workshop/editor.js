/** The editor's screen. */

/** @import { Visit } from "../types.js" */
/** @import { Work } from "./work.js" */

import { confirmed } from "../lib/dialog.js";
import { h, render } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { announce, notice } from "../lib/notice.js";
import { isUnsaved } from "../lib/settings.js";
import { button, link, page, select, textField, toggle } from "../lib/widgets.js";
import { Easel } from "./easel.js";
import { download, shortened } from "./files.js";
import { shifted } from "./sheet.js";
import { nameOf, startDraft } from "./shelf.js";
import { Trial } from "./trial.js";
import { Verdict } from "./verdict.js";

const SHIFTS = { left: [-1, 0], up: [0, -1], down: [0, 1], right: [1, 0] };

export class Editor {
  /** @type {Promise<void> | null} */
  #saving = null;

  /**
   * @param {Visit} visit
   * @param {Work} work
   */
  constructor(visit, work) {
    this.visit = visit;
    this.work = work;
    this.limits = work.shelf.limits;
    this.easel = new Easel(work, this.draw);
    this.verdict = new Verdict(this.draw);
    this.trial = new Trial(this.limits.trial_games, visit.signal, this.draw);
  }

  async open() {
    addEventListener("keydown", this.#shortcut, { signal: this.visit.signal });
    await this.verdict.follow(this.work.rows);
    return this.draw;
  }

  draw = () => {
    const { work, easel, verdict, trial } = this;
    if (this.visit.signal.aborted) return;
    verdict.follow(work.rows);
    trial.follow(work.rows);
    const invalid = verdict.faults.length > 0 && verdict.sentences()[0];
    render(
      this.visit.root,
      page(
        this.#heading,
        link(t("workshop.all"), "#/boards", { icon: "grid", bare: true }),
        h(
          "div.bench",
          null,
          easel.palette(),
          easel.surface(verdict.faults.flatMap(({ fields }) => fields)),
          h(
            "div.stack.tools",
            null,
            this.#strokes(),
            verdict.section(),
            this.#size(),
            this.#keeping(invalid),
            h("p.muted", { id: "easel-keys" }, t("workshop.keys")),
          ),
        ),
        trial.section(invalid),
      ),
    );
  };

  get #heading() {
    const { origin, saved, changed } = this.work;
    return origin && (saved || !changed) ? nameOf(origin) : t("workshop.own_board");
  }

  #strokes() {
    const { work, easel } = this;
    const step = (/** @type {"undo" | "redo"} */ way, /** @type {unknown[]} */ steps) =>
      button(t(`workshop.${way}`), () => this.#step(way), {
        icon: "undo",
        bare: true,
        key: way,
        class: way,
        "data-repeats": true,
        off: !steps.length,
      });
    const mirror = (/** @type {boolean} */ on) => {
      easel.mirror = on;
      this.draw();
    };
    return h(
      "div.strokes",
      null,
      step("undo", work.past),
      step("redo", work.future),
      toggle(t("workshop.mirror"), easel.mirror, mirror),
    );
  }

  #size() {
    const { work } = this;
    /** @type {[string, string][]} */
    const sizes = Array.from({ length: this.limits.size }, (_, n) => [`${n + 1}`, `${n + 1}`]);
    const side = (/** @type {"width" | "height"} */ name) =>
      select(
        t(`workshop.${name}`),
        `${work.sheet[name]}`,
        sizes,
        (value) => {
          work.edit({ ...work.sheet, [name]: Number(value) });
          this.draw();
        },
        { name },
      );
    const shift = (/** @type {[string, number[]]} */ [way, [east, south]]) =>
      button(
        t(`workshop.shift.${way}`),
        () => {
          work.edit(shifted(work.sheet, east, south));
          this.draw();
        },
        { icon: "next", bare: true, key: way, class: way, "data-repeats": true },
      );
    return h(
      "div.card.size",
      null,
      side("width"),
      side("height"),
      h(
        "div.shifts",
        null,
        h("span", null, t("workshop.shift")),
        Object.entries(SHIFTS).map(shift),
      ),
    );
  }

  /** @param {string | false} invalid the first fault */
  #keeping(invalid) {
    const { work } = this;
    const { origin, saved, changed } = work;
    const rename = (/** @type {string} */ name) => {
      work.rename(name);
      this.draw();
    };
    const save = async () => {
      await this.#save();
      notice(t("workshop.saved"));
    };
    const name = origin && !changed ? nameOf(origin) : work.title;
    const draft = isUnsaved("drafts") ? "unkept" : "kept";
    const state = changed ? draft : saved ? "saved" : origin && "shipped";
    return h(
      "div.card",
      null,
      textField(t("workshop.name"), work.name, rename, {
        name: "name",
        maxlength: this.limits.name_length,
        placeholder: work.title,
      }),
      h(
        "div.buttons",
        null,
        button(t("workshop.save"), save, {
          icon: "check",
          off: invalid || (saved && !changed && t("workshop.saved")),
        }),
        button(t("workshop.play"), () => this.#play(), {
          icon: "play",
          class: "primary",
          off: invalid,
        }),
      ),
      state && h("p.muted", null, t(`workshop.state.${state}`)),
      h(
        "div.tiles",
        null,
        button(t("workshop.download"), () => download(name, work.rows), { icon: "download" }),
        button(t("workshop.copy"), () => this.#copy(name), { icon: "plus" }),
        saved && changed
          ? button(t("workshop.revert"), () => this.#revert(), { icon: "again", key: "drop" })
          : button(t("workshop.delete"), () => this.#delete(), {
              icon: "trash",
              key: "drop",
              off: !saved && !changed,
            }),
      ),
    );
  }

  /** @param {KeyboardEvent} event */
  #shortcut = (event) => {
    const key = event.key?.toLowerCase();
    const elsewhere = /** @type {Element} */ (event.target).closest("input[type=text], dialog");
    if (elsewhere || !(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    this.#step(key === "y" || event.shiftKey ? "redo" : "undo");
  };

  /** @param {"undo" | "redo"} way */
  #step(way) {
    if (this.work.step(way)) announce(t(`workshop.${way}`));
    this.draw();
  }

  /** Save and Play may be pressed in quick succession, and must not make two boards. */
  async #save() {
    await this.verdict.follow(this.work.rows);
    this.#saving ??= this.work.save().finally(() => {
      this.#saving = null;
      this.draw();
    });
    await this.#saving;
  }

  async #play() {
    if (this.work.changed) await this.#save();
    if (!this.visit.signal.aborted) location.hash = `#/new?board=${this.work.origin?.id}`;
  }

  /** @param {string} name */
  #copy(name) {
    const copy = shortened(t("workshop.copy_of", { name }), this.limits);
    startDraft({ name: copy, sheet: this.work.sheet });
  }

  #revert() {
    this.work.revert();
    notice(t("workshop.reverted"));
    this.draw();
  }

  async #delete() {
    const question = t("workshop.delete_question", { name: this.work.title });
    if (!(await confirmed(t("workshop.delete_title"), question, t("workshop.delete")))) return;
    await this.work.delete();
    location.hash = "#/boards";
  }
}
