/** What the editor shows. */

/** @import { Child } from "../lib/dom.js" */
/** @import { Commands } from "./editor.js" */
/** @import { Work } from "./work.js" */

import { BOARD_SIZE, NAME_LENGTH } from "../api/limits.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { button, link, page, select, textField, toggle } from "../lib/widgets.js";
import { palette, surface } from "./easel.js";
import { shifted } from "./sheet.js";
import { nameOf } from "./shelf.js";
import { fitter, photoTools } from "./tracing.js";
import { trialScene } from "./trial.js";
import { firstFault, verdictScene } from "./verdict.js";
import { changed, edited, isChanged, savedOf, titleOf } from "./work.js";

/** @typedef {(work: Work, commands: Commands) => Child} Part */

const SHIFTS = { left: [-1, 0], up: [0, -1], down: [0, 1], right: [1, 0] };

/** @type {(work: Work, commands: Commands, keepsDrafts: boolean) => Child} */
export function benchScene(work, commands, keepsDrafts) {
  const named = (savedOf(work) || !isChanged(work)) && work.origin;
  return page(
    named ? nameOf(named) : t("workshop.own_board"),
    link(t("workshop.all"), "#/boards", { icon: "grid", bare: true }),
    h(
      "div.bench",
      null,
      work.photo?.fitting ? fitter(work.photo, work, commands) : palette(work, commands),
      surface(work, commands),
      h(
        "div.stack.tools",
        null,
        strokes(work, commands),
        photoTools(work, commands),
        verdictScene(work.verdict, commands.check),
        size(work, commands),
        keeping(work, commands, keepsDrafts),
        h("p.muted", { id: "easel-keys" }, t("workshop.keys")),
      ),
    ),
    trialScene(work, commands),
  );
}

/** @type {Part} */
function strokes({ past, future, mirror }, commands) {
  const step = (/** @type {"undo" | "redo"} */ way, /** @type {unknown[]} */ steps) =>
    button(t(`workshop.${way}`), () => commands.step(way), {
      ...stepper("undo", way),
      off: !steps.length,
    });
  return h(
    "div.strokes",
    null,
    step("undo", past),
    step("redo", future),
    toggle(t("workshop.mirror"), mirror, (mirror) => commands.update(changed, { mirror })),
  );
}

/** @type {Part} */
function size({ sheet }, { update }) {
  /** @type {[string, string][]} */
  const sizes = Array.from({ length: BOARD_SIZE }, (_, n) => [`${n + 1}`, `${n + 1}`]);
  const side = (/** @type {"width" | "height"} */ name) => {
    const resize = (/** @type {string} */ to) => update(edited, { ...sheet, [name]: Number(to) });
    return select(t(`workshop.${name}`), `${sheet[name]}`, sizes, resize, { name });
  };
  const shifts = Object.entries(SHIFTS).map(([way, [east, south]]) => {
    const shift = () => update(edited, shifted(sheet, east, south));
    return button(t(`workshop.shift.${way}`), shift, stepper("next", way));
  });
  const moving = h("div.shifts", null, h("span", null, t("workshop.shift")), shifts);
  return h("div.card.size", null, side("width"), side("height"), moving);
}

/** @type {(icon: string, way: string) => object} */
function stepper(icon, way) {
  return { icon, bare: true, key: way, class: way, "data-repeats": true };
}

/** @type {typeof benchScene} */
function keeping(work, commands, keepsDrafts) {
  const { origin } = work;
  const [saved, unsaved, invalid] = [savedOf(work), isChanged(work), firstFault(work.verdict)];
  const name = origin && !unsaved ? nameOf(origin) : titleOf(work);
  const draft = keepsDrafts ? "kept" : "unkept";
  const state = unsaved ? draft : saved ? "saved" : origin && "shipped";
  return h(
    "div.card",
    null,
    textField(t("workshop.name"), work.name, (name) => commands.update(changed, { name }), {
      name: "name",
      maxlength: NAME_LENGTH,
      placeholder: titleOf(work),
    }),
    h(
      "div.buttons",
      null,
      button(t("workshop.save"), commands.save, {
        icon: "check",
        off: invalid || (saved && !unsaved && t("workshop.saved")),
      }),
      button(t("workshop.play"), commands.play, { icon: "play", class: "primary", off: invalid }),
    ),
    state && h("p.muted", null, t(`workshop.state.${state}`)),
    h(
      "div.tiles",
      null,
      button(t("workshop.download"), () => commands.download(name), { icon: "download" }),
      button(t("workshop.copy"), () => commands.copy(name), { icon: "plus" }),
      saved && unsaved
        ? button(t("workshop.revert"), commands.revert, { icon: "again", key: "drop" })
        : button(t("workshop.delete"), commands.delete, {
            icon: "trash",
            key: "drop",
            off: !saved && !unsaved,
          }),
    ),
  );
}
