/** The tutorial's commands: opening a chapter, trying its moves, and starting a first game. */

/** @import { GameEvent, Wind } from "../api/types.js" */
/** @import { Task } from "../game/trainer.js" */
/** @import { Position, Visit } from "../types.js" */
/** @import { Exercise } from "./exercise.js" */
/** @import { LineUp } from "./line-up.js" */

import { LADDER } from "../api/ladder.js";
import { call } from "../api/transport.js";
import { Stage } from "../game/stage.js";
import { Trainer } from "../game/trainer.js";
import { Dialog } from "../lib/dialog.js";
import { focusStart } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { notice } from "../lib/notice.js";
import { remember, setting } from "../lib/settings.js";
import { sound } from "../lib/sound.js";
import { Store } from "../lib/store.js";
import { setTitle } from "../lib/widgets.js";
import { startMatch } from "../players/match.js";
import { playing } from "../players/playing.js";
import {
  actionsBefore,
  actionsTried,
  attempted,
  begun,
  played,
  retried,
  stepped,
} from "./exercise.js";
import { lineUp, stoneTapped } from "./line-up.js";
import { contentsScene, tutorialScene } from "./scene.js";
import { boardFile, CHAPTERS, NAMES } from "./tutorial-chapters.js";

/**
 * @typedef {Exercise | LineUp} Learning
 * @typedef {Position & {events: GameEvent[]}} Reached
 * @typedef {ReturnType<typeof commandsOf>} Commands
 */

/**
 * `#/tutorial/NAME` opens that chapter, and `#/tutorial` the place where the learner left off.
 * That place is stored in the setting `lesson`, whose name is fixed. With `?table=ID`, it leads
 * back to that table.
 * @param {Visit} visit
 */
export async function open({ root, id, query, signal }) {
  const [name, step] = (id || setting("lesson")).split("/");
  if (id) history.replaceState(null, "", "#/tutorial");
  const index = NAMES.indexOf(name);
  const start = await (index < 0 ? fetchChapter(0, 0) : fetchChapter(index, Number(step) || 0));
  if (signal.aborted) return undefined;
  const stage = new Stage(root, signal);
  const draw = () => {
    const { mode, index, step } = store.state;
    const scene = tutorialScene(store.state, commands);
    const place = `${NAMES[index]}/${step}`;
    if (setting("lesson") !== place) remember("lesson", place);
    setTitle(t("tutorial.title"));
    Object.assign(root.dataset, { place, mode, pointed: scene.pointed || "" });
    stage.show(scene);
    commands.narrate(".status :is(h1, p)");
  };
  const store = new Store(start, draw, signal);
  const commands = commandsOf(store, stage, signal, query.get("table"));
  draw();
  return draw;
}

/**
 * @param {Store<any>} store of an `Exercise` or a `LineUp`: each scene calls only its own commands
 * @param {Stage} stage
 * @param {AbortSignal} signal
 * @param {string | null} table that waits for the learner
 */
function commandsOf(store, stage, signal, table) {
  /** @type {Task<Exercise, Reached>} */
  const task = {
    anticipates: true,
    tried: attempted,
    stepped,
    ask: (state) => fetchPosition(state.index, actionsTried(state), state.actions.length),
    async actOut(after, signal) {
      await trainer.play(after.events, signal, true);
      if (signal.aborted) return;
      store.update(played, after);
      if (store.state.mode === "done") sound(after.winner ? "victory" : "turn");
    },
  };
  /** @type {Trainer<any, Reached>} */
  const trainer = new Trainer(stage, store, task, signal);
  let lastAsked = 0;

  /** The open chapter stays playable until the next has arrived. */
  async function go(/** @type {number} */ index) {
    const asked = ++lastAsked;
    const state = await fetchChapter(index, 0);
    if (asked !== lastAsked || signal.aborted) return;
    await trainer.reset(() => state);
    notice("");
    focusStart(stage.root);
  }

  return {
    go,
    exit: table ? `#/table/${table}` : "#/",
    attempt: trainer.attempt.bind(trainer),
    narrate: trainer.narrate.bind(trainer),
    retry: () => store.update(retried),
    /** @param {Wind} wind */
    tapStone(wind) {
      const { winds } = store.state;
      store.update(stoneTapped, wind);
      if (store.state.winds !== winds) sound(store.state.mode === "done" ? "turn" : "stone");
    },
    openContents() {
      const dialog = new Dialog(
        () => t("tutorial.chapters"),
        () =>
          contentsScene(store.state.index, (index) => {
            dialog.close();
            return go(index);
          }),
      );
    },
    async firstGame() {
      if (table) location.hash = `#/table/${table}`;
      else await startMatch(playing(), LADDER[0]);
      remember("lesson", "");
    },
  };
}

/** @type {(index: number, step: number) => Promise<Learning>} */
async function fetchChapter(index, step) {
  const chapter = CHAPTERS[index];
  if (!chapter) return lineUp(await call("position", { game: { players: 2 }, viewer: 1 }));
  const done = chapter.steps.slice(0, step).length;
  const actions = actionsBefore(index, done);
  const position = await fetchPosition(index, actions, chapter.opening.length);
  return begun(index, done, { actions, position, events: position.events });
}

/**
 * The learner's view after these actions, with the events that follow the first few.
 * @type {(index: number, actions: string[], after: number) => Promise<Reached>}
 */
async function fetchPosition(index, actions, after) {
  const board = boardFile(CHAPTERS[index]);
  const position = await call("position", {
    game: { players: 2, board, actions },
    viewer: 1,
    after,
  });
  // Start fields matter only in set-up, so their numbers are left out.
  const rows = CHAPTERS[index].rows.map((row) => row.replace(/\d/g, "."));
  return { ...position, board: { name: null, rows } };
}
