/** The tutorial's commands: fetching a lesson, acting out a try, and on to a first game. */

/** @import { GameEvent, Wind } from "../api/types.js" */
/** @import { Position, Visit } from "../types.js" */
/** @import { Exercise } from "./exercise.js" */
/** @import { LineUp } from "./line-up.js" */

import { LADDER } from "../api/ladder.js";
import { call } from "../api/transport.js";
import { actOut } from "../game/act-out.js";
import { Stage } from "../game/stage.js";
import { Dialog } from "../lib/dialog.js";
import { focusStart } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { announce, notice, report } from "../lib/notice.js";
import { remember, setting } from "../lib/settings.js";
import { sound } from "../lib/sound.js";
import { Store } from "../lib/store.js";
import { setTitle } from "../lib/widgets.js";
import { startMatch } from "../players/match.js";
import { playing } from "../players/playing.js";
import {
  actionsBefore,
  actionsTried,
  atRest,
  attempted,
  begun,
  played,
  retried,
  shown,
} from "./exercise.js";
import { boardFile, LESSONS, NAMES } from "./lessons.js";
import { lineUp, stoneTapped } from "./line-up.js";
import { contentsScene, tutorialScene } from "./scene.js";

/**
 * @typedef {Exercise | LineUp} Learning
 * @typedef {ReturnType<typeof commandsOf>} Commands
 */

/**
 * `#/tutorial/NAME` opens that lesson, and `#/tutorial` the place where the learner left off.
 * @param {Visit} visit
 */
export async function open({ root, id, signal }) {
  const stage = new Stage(root, signal);
  let leave = new AbortController();
  let lastAsked = 0;
  let draw = () => {};
  signal.addEventListener("abort", () => leave.abort());

  /** Each lesson has a store of its own, and stays playable until the next has arrived. */
  async function go(/** @type {number} */ index, step = 0) {
    const asked = ++lastAsked;
    const state = await fetchLesson(index, step);
    if (asked !== lastAsked || signal.aborted) return;
    leave.abort();
    leave = new AbortController();
    let spoken = "";
    draw = () => {
      const { mode, step } = store.state;
      const scene = tutorialScene(store.state, commands);
      const [place, words] = [`${NAMES[index]}/${step}`, `${scene.story} ${scene.task}`];
      if (setting("lesson") !== place) remember("lesson", place);
      setTitle(t("tutorial.title"));
      Object.assign(root.dataset, { place, mode, pointed: scene.pointed || "" });
      if (mode !== "busy") stage.withdraw();
      stage.show(scene);
      if (mode !== "busy" && words !== spoken) announce(words);
      spoken = words;
    };
    const store = new Store(state, draw, leave.signal);
    const commands = commandsOf(store, stage, go, leave.signal);
    notice("");
    draw();
    focusStart(root);
  }

  const [name, step] = (id || setting("lesson")).split("/");
  if (id) history.replaceState(null, "", "#/tutorial");
  await (NAMES.includes(name) ? go(NAMES.indexOf(name), Number(step) || 0) : go(0));
  return () => draw();
}

/**
 * @param {Store<any>} store of an `Exercise` or a `LineUp`: each scene calls only its own commands
 * @param {Stage} stage
 * @param {(index: number) => Promise<void>} go
 * @param {AbortSignal} signal aborts when the learner leaves the lesson
 */
function commandsOf(store, stage, go, signal) {
  return {
    go,
    retry: () => store.update(retried),
    /** @param {string} action */
    attempt(action) {
      if (store.state.mode === "busy") return;
      store.update(attempted, action);
      if (store.state.mode === "busy") playTry(store, stage, signal).catch(report);
    },
    /** @param {Wind} wind */
    tapStone(wind) {
      const { winds } = store.state;
      store.update(stoneTapped, wind);
      if (store.state.winds !== winds) sound(store.state.mode === "done" ? "turn" : "stone");
    },
    openContents() {
      const dialog = new Dialog(
        () => t("tutorial.lessons"),
        () =>
          contentsScene(store.state.index, (index) => {
            dialog.close();
            return go(index);
          }),
      );
    },
    async firstGame() {
      await startMatch(playing(), LADDER[0]);
      remember("lesson", "");
    },
  };
}

/** @type {(store: Store<Exercise>, stage: Stage, signal: AbortSignal) => Promise<void>} */
async function playTry(store, stage, signal) {
  const { index, actions, position, tried } = store.state;
  const choice = position.choices.find(({ action }) => action === tried);
  if (choice) stage.anticipate(choice);
  const after = await fetchPosition(index, actionsTried(store.state), actions.length).catch(
    (error) => {
      store.update(atRest);
      throw error;
    },
  );
  await actOut(stage, after.events, (event) => store.update(shown, event), signal, true);
  if (signal.aborted) return;
  store.update(played, after);
  if (store.state.mode === "done") sound(after.winner ? "victory" : "turn");
}

/** @type {(index: number, step: number) => Promise<Learning>} */
async function fetchLesson(index, step) {
  const lesson = LESSONS[index];
  if (!lesson) return lineUp(await call("position", { players: 2, actions: [], viewer: 1 }));
  const done = lesson.steps.slice(0, step).length;
  const actions = actionsBefore(index, done);
  const position = await fetchPosition(index, actions, lesson.opening.length);
  return begun(index, done, { actions, position, events: position.events });
}

/**
 * The learner's view after these actions, with the events that follow the first few.
 * @type {(index: number, actions: string[], after: number) => Promise<Position & {events: GameEvent[]}>}
 */
async function fetchPosition(index, actions, after) {
  const board = boardFile(LESSONS[index]);
  const position = await call("position", { players: 2, board, actions, viewer: 1, after });
  // Start fields are ordinary fields by now, and their numbers would only raise questions.
  const rows = LESSONS[index].rows.map((row) => row.replace(/\d/g, "."));
  return { ...position, board: { name: null, rows } };
}
