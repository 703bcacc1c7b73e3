/** "Test this board": its part of the editor's state, and its scene. */

/** @import { Part } from "./bench.js" */
/** @import { Trial } from "../api/types.js" */
/** @import { Work } from "./work.js" */

import { TRIAL_GAMES } from "../api/limits.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { button, select } from "../lib/widgets.js";
import { figures } from "./figures.js";
import { rowsOf } from "./sheet.js";
import { firstFault } from "./verdict.js";
import { changed } from "./work.js";

const GAMES = 200;
const PLAYERS = [2, 3, 4, 5];

const subject = (/** @type {Work} */ { players, sheet }) => `${players} ${rowsOf(sheet)}`;

/** @type {(work: Work) => Trial | undefined} */
export const figuresOf = (work) => work.results[subject(work)];

/** @type {(work: Work) => Work} */
export function testToggled(work) {
  const goal = (Math.floor((figuresOf(work)?.games ?? 0) / GAMES) + 1) * GAMES;
  const mode = work.mode === "testing" ? "resting" : "testing";
  return { ...work, mode, goal: Math.min(goal, TRIAL_GAMES) };
}

/** @type {(work: Work, found: Trial) => Work} */
export function tested(work, found) {
  const results = { ...work.results, [subject(work)]: found };
  return { ...work, results, mode: found.games < work.goal ? work.mode : "resting" };
}

/** @type {Part} */
export function trialScene(work, { update }) {
  const { goal, verdict } = work;
  const [found, testing] = [figuresOf(work), work.mode === "testing"];
  const games = found?.games ?? 0;
  const enough = games >= TRIAL_GAMES && t("workshop.test.enough");
  const players = select(
    t("workshop.test.how_many"),
    `${work.players}`,
    PLAYERS.map((count) => [`${count}`, t("workshop.test.players", { count })]),
    (count) => update(changed, { mode: "resting", players: Number(count) }),
    { bare: true, name: "players" },
  );
  const label = testing ? "stop" : games ? "more" : "start";
  const run = button(t(`workshop.test.${label}`), () => update(testToggled), {
    icon: testing ? "pause" : "chart",
    key: "run",
    off: !testing && (firstFault(verdict) || enough),
  });
  const progress = h("progress", { max: goal, value: games });
  return h(
    "section.card.trial",
    null,
    h("h2", null, t("workshop.test.title")),
    h("p", null, t("workshop.test.pitch", { games: GAMES })),
    h("div.buttons", null, players, run),
    testing &&
      h("label.games-played", null, progress, t("workshop.test.progress", { games, goal })),
    found && figures(found, rowsOf(work.sheet)),
  );
}
