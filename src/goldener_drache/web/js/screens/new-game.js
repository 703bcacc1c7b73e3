/** New game: the screen's commands. Its state is in form.js, and its scene in form-scene.js. */

/** @import { Visit } from "../types.js" */
/** @import { Form, FormSeat } from "./form.js" */

import { http } from "../api/http.js";
import { ownerKeys } from "../api/keys.js";
import { call, goToNewTable, hasServer } from "../api/transport.js";
import { render } from "../lib/dom.js";
import { offline } from "../lib/offline.js";
import { remember, setting } from "../lib/settings.js";
import { Store } from "../lib/store.js";
import { loadPlayers, playerCalled, playing } from "../players/playing.js";
import { restingOrNew } from "../players/resting.js";
import { nameOfFile } from "../workshop/files.js";
import { drafts, loadShelf } from "../workshop/shelf.js";
import {
  asUsual,
  becomes,
  isAsAsked,
  newForm,
  offeredBoards,
  onBoard,
  seatChanged,
  tableOf,
  takenBy,
  usualOf,
  withChoices,
  withFile,
  withHousehold,
  withOwnBots,
  withPlayer,
} from "./form.js";
import { formScene } from "./form-scene.js";

/** @typedef {ReturnType<typeof commandsOf>} Commands */

/** @type {Form | undefined} as it was last left, for the browser's Back button */
let lastForm;
/** @type {string[]} those that the server's host offers, as last heard */
let ownBots = [];

/** @param {Visit} visit */
export async function open({ root, query, signal }) {
  const heard = hasServer() ? askForOwnBots() : undefined;
  const [shelf, about, { players }] = await Promise.all([
    loadShelf(),
    call("about"),
    loadPlayers(),
  ]);
  if (signal.aborted) return undefined;
  const wanted = query.get("board");
  const me = players.find(({ id }) => id === playing()?.id);
  const boards = offeredBoards(shelf, drafts(), wanted);
  const offering = (/** @type {Form} */ form) =>
    withHousehold(withOwnBots(withChoices(form, boards, about), ownBots), players);
  const fresh = () => {
    const blank = me ? withPlayer(newForm(""), me) : newForm(setting("name"));
    const usual = asUsual(offering(blank), setting("usual"), hasServer());
    return wanted ? onBoard(usual, wanted) : usual;
  };
  const form = offering((history.state?.visited && lastForm) || fresh());
  history.replaceState({ visited: true }, "");
  const draw = () => {
    lastForm = store.state;
    render(root, formScene(store.state, commands));
  };
  /** @type {Store<Form>} */
  const store = new Store(form, draw, signal);
  const commands = commandsOf(store);
  draw();
  heard?.then(() => ownBots.length && store.update(withOwnBots, ownBots));
  return draw;
}

/** The form does not wait for this, and an app that is offline goes without. */
async function askForOwnBots() {
  const answer = await http.call("own_bots", {}, ownerKeys()[0]).catch(() => null);
  ownBots = answer?.names ?? ownBots;
}

/** @param {Store<Form>} store */
function commandsOf(store) {
  /** The form as it was sent, with its new names as players. */
  const withNewPlayers = async () => {
    const form = withHousehold(store.state, store.state.household);
    const typed = form.seats.filter((seat) =>
      ["player", "named"].includes(becomes(form, seat) ?? ""),
    );
    if (!typed.length) return form;
    for (const seat of typed) await playerCalled(seat.name.trim(), undefined, seat);
    const { players } = await loadPlayers();
    store.update(withHousehold, players);
    return withHousehold(form, players);
  };
  const findTable = async () => {
    const form = await withNewPlayers();
    remember("usual", usualOf(form));
    const request = tableOf(form, Math.random());
    const create = () => call("create_table", request);
    const player = request.seats.find((seat) => seat.player)?.player;
    const level = request.seats.find((seat) => seat.level)?.level;
    if (!player || !level || request.seats.length > 2) return create();
    return restingOrNew(
      { player, level, isSame: (table) => isAsAsked(table, request, form) },
      create,
    );
  };
  return {
    update: store.update.bind(store),
    start: () => goToNewTable(findTable),
    /** @type {(seat: FormSeat, who: string) => Promise<void>} */
    async giveTo(seat, who) {
      if (who !== "open" || hasServer()) return store.update(takenBy, seat, who);
      store.update(seatChanged, seat, {}); // which puts the list back
      if (await offline.app?.offerSharing()) store.update(takenBy, seat, "human");
    },
    /** @param {File} file */
    async openFile(file) {
      const { name, rows } = await call("read_board", { file });
      store.update(withFile, nameOfFile(file, name), rows);
    },
    /**
     * Enter after a name must not start the game while other names are still missing.
     * @param {KeyboardEvent & {target: HTMLInputElement}} event
     */
    toNextName(event) {
      if (event.key !== "Enter") return;
      event.preventDefault();
      const stops = [...document.querySelectorAll(".players input:enabled, .go")];
      /** @type {HTMLElement} */ (stops[stops.indexOf(event.target) + 1]).focus();
    },
  };
}
