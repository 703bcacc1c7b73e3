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
import { hardlyPlayed, learners, lessonsOf } from "./state.js";
import { lessonTitle } from "./words.js";

/**
 * A banner over the board, shown until somebody begins to browse and while a lesson loads.
 * @param {State} state
 * @param {Lessons} commands
 */
export function invitation(state, commands) {
  const { inviting, opening, linked, learner, review, replay } = state;
  if (opening === null && (!inviting || review.refusal || !replay.events.length)) return null;
  const asksWho = !learner && linked === null && opening === null;
  const isSeeking = !asksWho && review.next !== null;
  const isBusy = isSeeking || opening !== null;
  const words = asksWho ? "whose" : isSeeking ? "seeking" : isBusy && "opening";
  return h(
    "div.invitation",
    { class: [isBusy && "busy", !inviting && "brief"] },
    h("p", { role: "status" }, words ? t(`lesson.${words}`) : noLessons(state)),
    button(t("close"), () => commands.screen.pause(), { icon: "close", bare: true }),
    asksWho && choice(state, (seat) => commands.choose(seat)),
    isSeeking && h("progress", { value: shareReviewed(state), "aria-hidden": true }),
  );
}

/**
 * @param {State} state
 * @param {(at: number) => unknown} open
 */
export function lessonList(state, open) {
  const { review, done, learner, lesson } = state;
  const all = lessonsOf(state);
  const entries = all.map((at) => {
    const { round, kind } = review.decisions[at];
    const isOpen = lesson && at === state.at;
    const isBest = at + state.replay.players === review.seats[(learner ?? 1) - 1].best_move;
    return h(
      "li",
      { key: at },
      h(
        "button.moment",
        { type: "button", onclick: () => open(at), "aria-current": isOpen ? "step" : null },
        mark(isBest ? "best move" : kind),
        h(
          "span.what",
          null,
          h("strong", null, lessonTitle(state, at)),
          h("small", null, t("log.round", { round })),
        ),
        at in done &&
          h("span.done", null, t(done[at] ? "lesson.found" : "lesson.seen"), icon("check")),
      ),
    );
  });
  const remark = reviewProgress(state) || (learner && !all.length && noLessons(state));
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
