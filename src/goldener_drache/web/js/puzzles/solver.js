/** The screen of one puzzle: sending a try, acting out the answer, and asking for help. */

/** @import { GameEvent, PuzzleProgress } from "../api/types.js" */
/** @import { Visit } from "../types.js" */
/** @import { Practice } from "./calls.js" */
/** @import { Solving } from "./solving.js" */

import { Refused } from "../api/refusal.js";
import { actOut } from "../game/act-out.js";
import { Stage } from "../game/stage.js";
import { redrawDialogs } from "../lib/dialog.js";
import { h, render } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { announce } from "../lib/notice.js";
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
  sent,
  settled,
  stepped,
} from "./solving.js";
import { kindTitle } from "./words.js";

/** @typedef {ReturnType<typeof commandsOf>} Commands */

/** The refusals of an id that no puzzle has, or could have. */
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
  let spoken = "";
  const draw = () => {
    const { mode, actions, guide } = store.state;
    const scene = solverScene(store.state, commands);
    const pointed = (mode === "task" && guide[0]) || "";
    Object.assign(root.dataset, { solving: mode, done: actions.length, guide: pointed });
    setTitle(kindTitle(puzzle.kind));
    stage.show(scene);
    redrawDialogs();
    const words = `${scene.status.text} ${scene.status.detail}`;
    const card = [...root.querySelectorAll(".result :is(p, small)")].map((p) => p.textContent);
    // The first status gets the focus, so it is read out anyway.
    if (spoken && words !== spoken) for (const text of [words, ...card]) announce(text);
    spoken = words;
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
  let cut = new AbortController();
  /** Settles when nothing is on its way or being acted out. */
  let resting = Promise.resolve();
  signal.addEventListener("abort", () => cut.abort());

  /** @param {() => Promise<void>} work */
  function run(work) {
    cut = new AbortController();
    stage.motion.hurry = false;
    const running = work();
    resting = running.catch(() => {});
    return running;
  }

  /** The event that has begun is shown to its end, so that no piece is left in the air. */
  function skip() {
    cut.abort();
    stage.motion.hurry = true;
    return resting;
  }

  /** @type {(events: GameEvent[], chosen?: boolean) => Promise<void>} */
  async function show(events, chosen) {
    await actOut(stage, events, (event) => store.update(stepped, event), cut.signal, chosen);
    stage.withdraw();
    store.update(settled);
  }

  /** @param {string} action */
  async function send(action) {
    const { player, actions, shown } = store.state;
    stage.anticipate(shown.position.choices.find((one) => one.action === action) ?? { action });
    store.update(sent);
    const asked = { puzzle: id, actions: [...actions, action], date };
    const answer = await callFor(player, "try_puzzle", asked).catch((error) => {
      stage.withdraw();
      store.update(retried);
      throw error;
    });
    adopt(answer.progress);
    store.update(answered, action, answer);
    await show(answer.events, true);
    if (store.state.mode === "solved") sound("victory");
    else if (store.state.mode === "task") sound("turn");
  }

  const commands = {
    /** @param {string} action */
    attempt: (action) => store.state.mode === "task" && run(() => send(action)),
    // No promise, or these buttons would stay dead for as long as a line is acted out.
    skip: () => void skip(),
    watchAgain() {
      store.update(rewound);
      const { mode, answer, reached } = store.state;
      run(() => show(mode === "refuting" && answer ? answer.events : reached.events));
    },
    async retry() {
      await skip();
      store.update(retried);
    },
    async restart() {
      await skip();
      store.update(restarted);
    },
    async nudge() {
      const { player, actions } = store.state;
      const nudge = await callFor(player, "puzzle_nudge", { puzzle: id, actions, date });
      adopt(nudge.progress);
      store.update(helped, actions, nudge.progress, { nudge });
    },
    async showSolution() {
      const { player, actions } = store.state;
      const asked = { puzzle: id, actions, date };
      const { actions: guide, progress } = await callFor(player, "puzzle_solution", asked);
      adopt(progress);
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

/**
 * A first puzzle brings a player into being.
 * @param {PuzzleProgress | null} progress
 */
function adopt(progress) {
  if (progress && !playing()) playAs(progress.player);
}

/** @param {string} after */
async function nextOwnAddress(after) {
  const { own } = await callFor(playing(), "puzzles_overview", { date: today() });
  const open = own.find(({ id, solved }) => !solved && id !== after);
  return open && address(`puzzle/${open.id}`);
}
