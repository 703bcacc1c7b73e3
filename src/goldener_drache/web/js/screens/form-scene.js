/** What the new-game form shows. */

/** @import { Child } from "../lib/dom.js" */
/** @import { Form, Help, FormSeat } from "./form.js" */
/** @import { Commands } from "./new-game.js" */

import { HANDICAPS, HOUSEHOLD, NAME_LENGTH } from "../api/limits.js";
import { board } from "../board/board.js";
import { card, LOOKS } from "../board/pieces.js";
import { boardInWords, fullName } from "../game/words.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { settingsButton } from "../lib/preferences.js";
import {
  button,
  fileButton,
  icon,
  page,
  select,
  submit,
  textField,
  toggle,
} from "../lib/widgets.js";
import { playerName } from "../players/playing.js";
import { portrait, portraitButton } from "../players/portrait.js";
import { isOwnBot, stepOf } from "../players/rivals.js";
import { CLASSIC } from "../players/usual.js";
import { nameOf } from "../workshop/shelf.js";
import {
  becomes,
  candidates,
  DAYS,
  FEWEST,
  helped,
  isEmpty,
  isShared,
  isSlow,
  MOST,
  matched,
  named,
  onBoard,
  seatChanged,
  withoutSeat,
  withPlayer,
  withRoom,
  withSeat,
} from "./form.js";

/** @typedef {(form: Form, commands: Commands) => Child} Part */

const SECONDS = { lightning_seconds: [10, 20, 30, 60], turn_seconds: [30, 60, 120, 300] };

/** @type {Part} */
export function formScene(form, commands) {
  const cards = Object.entries({ players: seats, board: boards, options }).map(([name, part]) =>
    h("section.card", null, h("h2", null, t(`new.${name}`)), part(form, commands)),
  );
  const go = h("button.button.primary.go", { type: "submit" }, t("new.start"));
  const fields = h("form.new-game", { onsubmit: submit(commands.start) }, cards, go);
  const gone = form.mode === "board_gone";
  const advice = gone && h("p.advice", { "data-focus": true }, t("new.board_gone"));
  return page(t("new.title"), settingsButton(), advice, fields);
}

/** @type {Part} */
function seats(form, commands) {
  const { update } = commands;
  /** @type {[string, string][]} */
  const starters = form.seats.map((one) => [`${one.id}`, called(form, one)]);
  const rows = form.seats.map((one, index) => seat(form, one, index + 1, commands));
  return [
    h("ol.players", null, rows),
    newcomers(form, commands),
    h("p.muted.house-rule", null, t("new.cards_help")),
    isShared(form) && paces(form, commands),
    select(t("new.first"), form.first, [...starters, ["lot", t("new.lot")]], (first) =>
      update((state) => ({ ...state, first })),
    ),
  ];
}

/**
 * Whoever can still be added: a player of the household, somebody new, or a fitting rival.
 * @type {Part}
 */
function newcomers(form, { update }) {
  const standing = form.household.filter(({ id }) => form.seats.every((one) => one.player !== id));
  const chips = standing.map((player) =>
    portraitButton(player.dragon, playerName(player), () => update(withPlayer, player), {
      key: player.id,
      off: !withRoom(form)[1] && t("new.most"),
    }),
  );
  return h(
    "div.chips",
    { role: "group", "aria-label": t("new.others") },
    button(t("player.new"), () => update(withSeat), {
      icon: "plus",
      off: form.seats.length === MOST && t("new.most"),
    }),
    chips,
    button(t("match.me"), () => update(matched), {
      icon: "bot",
      off: !matched(form).seats.some(({ who }) => form.levels.includes(who)) && t("new.most"),
    }),
  );
}

/** @type {(form: Form, seat: FormSeat) => string} */
function called({ seats, levels }, one) {
  const number = seats.indexOf(one) + 1;
  const sitters = seats.map(({ who, name, dragon }) => ({
    name: who === "open" ? null : name.trim(),
    level: levels.includes(who) ? who : null,
    look: dragon,
  }));
  if (levels.includes(one.who)) return fullName({ seats: sitters }, number);
  if (one.player && !one.name.trim()) return playerName({ name: null, dragon: one.dragon });
  return (one.who !== "open" && one.name.trim()) || t("new.player", { number });
}

/**
 * The step comes first, since a phone shows only the start.
 * @param {string} level
 */
function computer(level) {
  if (isOwnBot(level)) return t("new.computer", { level });
  const step = t("match.step", { step: stepOf(level) });
  return t("new.computer", { level: `${step}: ${t(`level.${level}`)}` });
}

/** @type {(form: Form, seat: FormSeat, number: number, commands: Commands) => Child} */
function seat(form, one, number, { update, giveTo, toNextName }) {
  const change = (/** @type {Partial<FormSeat>} */ changes) => update(seatChanged, one, changes);
  /** @type {[string, string][]} */
  const kinds = ["human", "guest", "open", ...form.levels].map((who) => [
    who,
    form.levels.includes(who) ? computer(who) : t(`new.${who}`),
  ]);
  const colours = select(
    t("new.dragon", { number }),
    `${one.dragon}`,
    LOOKS.map((colour) => [`${colour}`, t(`dragon.${colour}`)]),
    (colour) => change({ dragon: Number(colour) }),
    { bare: true, name: "dragon" },
  );
  const isOpen = one.who === "open";
  let placeholder = t(isOpen ? "new.own_name" : "new.name_hint");
  if (form.levels.includes(one.who)) placeholder = called(form, one);
  if (one.player) placeholder = t("seat.yours", { name: called(form, one) });
  return h(
    "li",
    { key: one.id },
    h("div.picker.pick-dragon", null, portrait(one.who, one.dragon), icon("next"), colours),
    textField(
      t("new.name", { number }),
      isOpen ? "" : one.name,
      (name) => update(named, one, name),
      {
        bare: true,
        name: "name",
        enterkeyhint: "next",
        onkeydown: toNextName,
        maxlength: NAME_LENGTH,
        disabled: isOpen,
        placeholder,
      },
    ),
    select(
      t("new.who", { number }),
      one.guest ? "guest" : one.who,
      kinds,
      (who) => giveTo(one, who),
      {
        bare: true,
        name: "who",
      },
    ),
    cardsPicker(one.handicap, number, (handicap) => change({ handicap })),
    button(t("new.remove", { number }), () => update(withoutSeat, one), {
      icon: "close",
      bare: true,
      off: form.seats.length === FEWEST && isEmpty(one) && t("new.fewest"),
    }),
    nameNote(form, one),
  );
}

/** @type {(form: Form, seat: FormSeat) => Child} */
function nameNote(form, seat) {
  const what = becomes(form, seat);
  const unnamed = form.household.find(({ id }) => id === seat.player);
  const colour = unnamed && playerName(unnamed);
  const params = { name: seat.name.trim(), colour, limit: HOUSEHOLD };
  return what && h("small.muted.name-note", null, t(`new.becomes_${what}`, params));
}

/** @type {(step: number, number: number, pick: (step: number) => void) => Child} */
function cardsPicker(step, number, pick) {
  /** @type {[string, string][]} */
  const steps = HANDICAPS.map(({ storms, lightning }, index) => [
    `${index}`,
    index === 0 || storms + lightning === 0
      ? t(index ? "new.no_cards" : "new.all_cards")
      : `${t(`new.storms_${storms}`)}, ${t(`new.lightning_${lightning}`)}`,
  ]);
  const places = (/** @type {"storm" | "lightning"} */ kind, /** @type {number} */ count) =>
    [1, 2].map((place) => h("span", { class: place > count && "missing" }, card(kind)));
  const { storms, lightning } = HANDICAPS[step];
  return h(
    "div.picker.pick-cards",
    null,
    [places("storm", storms), places("lightning", lightning)],
    select(t("new.cards", { number }), `${step}`, steps, (picked) => pick(Number(picked)), {
      bare: true,
      name: "cards",
    }),
  );
}

/** @type {Part} */
function paces(form, { update }) {
  const pace = select(
    t("new.pace"),
    form.pace,
    [
      ["live", t("new.live")],
      ["slow", t("new.slow")],
    ],
    (chosen) => update((state) => ({ ...state, pace: chosen === "slow" ? "slow" : "live" })),
    { name: "pace" },
  );
  const clock = select(
    t("new.clock"),
    `${form.days}`,
    DAYS.map((count) => [`${count}`, t(count ? "new.days" : "new.no_limit", { count })]),
    (days) => update((state) => ({ ...state, days: Number(days) })),
    { name: "days" },
  );
  return [pace, isSlow(form) && clock];
}

/** @type {Part} */
function boards(form, { update, openFile }) {
  const gone = form.mode === "board_gone";
  const rows = form.boards.find(({ id }) => id === form.board)?.rows;
  /** @type {[string, string][]} */
  const names = form.boards.map((one) => [
    one.id,
    one.from === "draft" ? t("new.changed_board", one) : nameOf(one),
  ]);
  if (gone) names.unshift(["", t("new.choose_board")]);
  const choose = (/** @type {string} */ id) => update(onBoard, id);
  return [
    // An empty value that is required keeps the browser from sending the form.
    select(t("new.board"), gone ? "" : form.board, names, choose, { bare: true, required: true }),
    rows && h("div.preview", null, board({ rows, label: boardInWords(rows), plain: true })),
    form.board === CLASSIC && h("p.muted", null, t("new.reconstruction")),
    fileButton(t("new.board_file"), openFile),
  ];
}

/** @type {Part} */
function options(form, { update }) {
  const set = (/** @type {string} */ name, /** @type {unknown} */ value) =>
    update((state) => ({ ...state, options: { ...state.options, [name]: value } }));
  const help = (/** @type {Help} */ name) => {
    /** @type {[string, string][]} */
    const alone = candidates(form, name).map((one) => [
      `${one.id}`,
      t("new.only", { name: called(form, one) }),
    ]);
    return select(
      t(`new.${name}`),
      helped(form, name),
      [["none", t("new.nobody")], ...alone, ["all", t("new.everyone")]],
      (to) => update((state) => ({ ...state, helps: { ...state.helps, [name]: to } })),
      { name },
    );
  };
  const timer = (/** @type {keyof typeof SECONDS} */ name) =>
    select(
      t(`new.${name}`),
      `${form.options[name] ?? 0}`,
      [0, ...SECONDS[name]].map((count) => [
        `${count}`,
        t(count ? "new.seconds" : "new.no_limit", { count }),
      ]),
      (seconds) => set(name, Number(seconds) || null),
      { name },
    );
  const choice = (/** @type {"as_in_box" | "memory_aid"} */ name) =>
    toggle(
      t(`new.${name}`),
      Boolean(form.options[name]),
      (on) => set(name, on),
      t(`new.${name}_help`),
    );
  return [
    choice("as_in_box"),
    !form.options.as_in_box && [
      choice("memory_aid"),
      help("open_holders"),
      form.hasEngine && help("hints"),
    ],
    !isSlow(form) && [timer("lightning_seconds"), timer("turn_seconds")],
  ];
}
