/** The screen of one puzzle, and its commands. */

/** @import { PuzzleAnswer } from "../api/types.js" */
/** @import { Task } from "../game/trainer.js" */
/** @import { Visit } from "../types.js" */
/** @import { Practice } from "./calls.js" */
/** @import { Solving } from "./solving.js" */

import { Refused } from "../api/refusal.js";
import { Stage } from "../game/stage.js";
import { Trainer } from "../game/trainer.js";
import { redrawDialogs } from "../lib/dialog.js";
import { h, render } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { sound } from "../lib/sound.js";
import { Store } from "../lib/store.js";
import { link, page, setTitle } from "../lib/widgets.js";
import { playAs, playing } from "../players/playing.js";
import { address, callFor, nextAddress, practiceOf, today } from "./calls.js";
import { openLink, openMenu } from "./dialogs.js";
import { solverScene } from "./scene.js";
import {
  answered,
  helped,
  opened,
  restarted,
  retried,
  rewound,
  settled,
  stepped,
  tried,
} from "./solving.js";
import { kindTitle } from "./words.js";

/** @typedef {ReturnType<typeof commandsOf>} Commands */

/** The refusals of an unknown id, and of a malformed one. */
const UNKNOWN = ["no_such_puzzle", "bad_field"];

/**
 * `#/puzzle/ID`. A `kind` or a `theme` in the query is what the next puzzle has too.
 * @param {Visit} visit
 */
export async function open({ root, id, query, signal }) {
  const puzzle = await callFor(playing(), "open_puzzle", { puzzle: id }).catch((error) => {
    if (!(error instanceof Refused && UNKNOWN.includes(error.refusal.code))) throw error;
  });
  const start = puzzle && (await resumed(opened(puzzle, playing()), history.state?.actions ?? []));
  if (signal.aborted) return undefined;
  if (!start) return render(root, missing());
  const stage = new Stage(root, signal);
  root.dataset.puzzle = id;
  const draw = () => {
    const { mode, actions, guide } = store.state;
    const pointed = (mode === "task" && guide[0]) || "";
    Object.assign(root.dataset, { solving: mode, done: actions.length, guide: pointed });
    setTitle(kindTitle(puzzle.kind));
    stage.show(solverScene(store.state, commands));
    redrawDialogs();
    commands.narrate(".status :is(h1, p), .result p");
  };
  /** @type {(now: Solving, before: Solving) => void} */
  const show = ({ actions, answer }, before) => {
    const unfinished = answer?.verdict === "solved" ? [] : actions;
    if (actions !== before.actions) history.replaceState({ actions: unfinished }, "");
    draw();
  };
  const store = new Store(start, show, signal);
  const commands = commandsOf(store, stage, practiceOf(query), signal);
  draw();
  return draw;
}

/**
 * After Back or a reload, the solver's right actions are played again. That changes no progress.
 * @type {(state: Solving, actions: string[]) => Promise<Solving>}
 */
async function resumed(state, [action, ...rest]) {
  if (!action) return state;
  const asked = { puzzle: state.puzzle.id, actions: [...state.actions, action], date: today() };
  const answer = await callFor(state.player, "try_puzzle", asked);
  return resumed(settled(answered(state, action, answer)), rest);
}

function missing() {
  const text = t("refusal.no_such_puzzle");
  const onward = link(t("puzzles.all"), "#/puzzles", { icon: "puzzle", class: "primary" });
  return page(t("puzzle.missing"), null, h("section.card", null, h("p", null, text), onward));
}

/**
 * @param {Store<Solving>} store
 * @param {Stage} stage
 * @param {Practice} practice
 * @param {AbortSignal} signal
 */
function commandsOf(store, stage, practice, signal) {
  const { id, own } = store.state.puzzle;
  // A daily puzzle that is begun before midnight still counts for its own day.
  const date = today();

  /**
   * @template {"try_puzzle" | "puzzle_nudge" | "puzzle_solution"} Name
   * @param {Name} name
   * @param {string[]} actions
   */
  async function ask(name, actions) {
    const answer = await callFor(store.state.player, name, { puzzle: id, actions, date });
    // The service creates a player for someone who has none yet.
    if (answer.progress && !playing()) playAs(answer.progress.player);
    return answer;
  }

  /** @type {Task<Solving, PuzzleAnswer>} */
  const task = {
    anticipates: true,
    tried,
    stepped,
    ask: ({ actions }, action) => ask("try_puzzle", [...actions, action]),
    async actOut(answer, signal, action) {
      store.update(answered, action, answer);
      await trainer.play(answer.events, signal, true);
      store.update(settled);
      if (answer.verdict !== "wrong") sound(answer.verdict === "solved" ? "victory" : "turn");
    },
  };
  const trainer = new Trainer(stage, store, task, signal);

  const commands = {
    attempt: trainer.attempt.bind(trainer),
    narrate: trainer.narrate.bind(trainer),
    retry: () => trainer.reset(retried),
    restart: () => trainer.reset(restarted),
    skip: () => trainer.show(),
    // It returns no promise, or its button would ignore presses until the line has ended.
    watchAgain() {
      trainer.show(async (signal) => {
        store.update(rewound);
        const { mode, answer, reached } = store.state;
        await trainer.play(mode === "refuting" && answer ? answer.events : reached.events, signal);
        store.update(settled);
      });
    },
    async nudge() {
      const { actions } = store.state;
      const nudge = await ask("puzzle_nudge", actions);
      store.update(helped, actions, nudge.progress, { nudge });
    },
    async showSolution() {
      const { actions } = store.state;
      const { actions: guide, progress } = await ask("puzzle_solution", actions);
      store.update(helped, actions, progress, { guide });
    },
    async next() {
      const next = (own && (await nextOwnAddress(id))) || (await nextAddress(practice, id));
      if (!signal.aborted) location.hash = next;
    },
    share: () => openLink(id),
    /** @returns {void} */
    openMenu: () => openMenu(store, commands),
  };
  return commands;
}

/** @param {string} after */
async function nextOwnAddress(after) {
  const { own } = await callFor(playing(), "puzzles_overview", { date: today() });
  const open = own.find(({ id, solved }) => !solved && id !== after);
  return open && address(`puzzle/${open.id}`);
}
