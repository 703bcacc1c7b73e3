/** The ways into the lessons: the invitation on the board, and the list of a seat's lessons. */

/** @import { State } from "../state.js" */
/** @import { Lessons } from "./commands.js" */

import { nameOf } from "../../game/words.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { button, icon, link } from "../../lib/widgets.js";
import { playing } from "../../players/playing.js";
import { face } from "../../players/portrait.js";
import { mark, reviewProgress } from "../moments.js";
import { shareReviewed } from "../state.js";
import { hardlyPlayed, learners, listedLessons } from "./state.js";
import { lessonKind, lessonTitle } from "./words.js";

/**
 * It takes the full review's place until somebody asks for that, or begins to browse.
 * @param {State} state
 * @param {Lessons} commands
 */
export function invitation(state, commands) {
  const { inviting, opening, linked, learner, review, replay } = state;
  if (!inviting || review.refusal || !replay.events.length) return null;
  const asksWho = !learner && linked === null;
  const isBusy = !asksWho && (linked !== null || opening !== null || !listedLessons(state));
  const words = asksWho ? t("lesson.whose") : isBusy ? t("lesson.seeking") : noLessons(state);
  return h(
    "div.invitation",
    { class: isBusy && "busy" },
    h("p", { role: "status" }, words),
    button(t("lesson.whole_game"), () => commands.screen.pause(), { icon: "chart" }),
    asksWho && choice(state, (seat) => commands.choose(seat)),
    isBusy && h("progress", { value: shareReviewed(state), "aria-hidden": true }),
    !asksWho && !isBusy && link(t("home"), "#/", { icon: "home", class: "way-on" }),
  );
}

/**
 * A banner over the board, while a lesson that the review asked for is on its way.
 * @param {State} state
 */
export function onItsWay({ opening, inviting }) {
  return (
    opening !== null && !inviting && h("p.on-its-way", { role: "status" }, t("lesson.opening"))
  );
}

/**
 * @param {State} state
 * @param {(at: number) => unknown} open
 */
export function lessonList(state, open) {
  const { done, learner, lesson, replay } = state;
  const all = listedLessons(state);
  const entries = (all ?? []).map((taught) => {
    const at = taught.index - replay.players;
    const isOpen = lesson && at === state.at;
    return h(
      "li",
      { key: at },
      h(
        "button.moment",
        { type: "button", onclick: () => open(at), "aria-current": isOpen ? "step" : null },
        mark(lessonKind(taught)),
        h(
          "span.what",
          null,
          h("strong", null, lessonTitle(taught)),
          h("small", null, t("log.round", { round: taught.position.round })),
        ),
        at in done &&
          h("span.done", null, t(done[at] ? "lesson.found" : "lesson.seen"), icon("check")),
      ),
    );
  });
  const own = all ? !all.length && noLessons(state) : t("lesson.seeking");
  const remark = reviewProgress(state) || (learner && own);
  return [
    entries.length > 0 && h("ol.moments", null, entries),
    remark && h("p.muted", null, remark),
    puzzles(state),
  ];
}

/**
 * Whose lessons to show, where there is more than one person.
 * @param {State} state
 * @param {(seat: number) => unknown} choose
 */
export function choice(state, choose) {
  const [position] = state.positions;
  const buttons = learners(state).map((seat) =>
    h(
      "button.button",
      {
        type: "button",
        key: seat,
        onclick: () => choose(seat),
        "aria-pressed": state.learner ? seat === state.learner : null,
      },
      face(position, seat),
      h("span", null, nameOf(position, seat)),
    ),
  );
  const group = { role: "group", "aria-label": t("lesson.whose") };
  return buttons.length > 1 && h("div.learners", group, buttons);
}

/** @param {State} state */
function noLessons(state) {
  if (state.review.seats[(state.learner ?? 1) - 1].costliest.length) return t("lesson.too_deep");
  return t(hardlyPlayed(state) ? "lesson.too_short" : "lesson.none");
}

/** @param {State} state */
function puzzles({ puzzles, learner, replay }) {
  const kept = puzzles.filter(
    ({ index }) => replay.events[index - replay.players].seat === learner,
  );
  if (!kept.length) return null;
  // A puzzle counts for whoever is playing on this browser.
  const open = kept.find(({ player, solved }) => !solved && player === playing()?.id);
  return h(
    "div.kept",
    null,
    h("p", null, t("lesson.kept", { count: kept.length })),
    open && link(t("lesson.solve"), `#/puzzle/${open.id}`, { icon: "puzzle" }),
  );
}
