/** New game: the screen's commands. Its state is in form.js, and its scene in form-scene.js. */

/** @import { Visit } from "../types.js" */
/** @import { Form, FormSeat } from "./form.js" */

import { call, goToNewTable, hasServer } from "../api/transport.js";
import { render } from "../lib/dom.js";
import { offline } from "../lib/offline.js";
import { setting } from "../lib/settings.js";
import { Store } from "../lib/store.js";
import { addPlayer } from "../players/editor.js";
import { loadPlayers, playerCalled, playing } from "../players/playing.js";
import { restingOrNew } from "../players/resting.js";
import { nameOfFile } from "../workshop/files.js";
import { drafts, loadShelf } from "../workshop/shelf.js";
import {
  becomes,
  isAsAsked,
  newForm,
  offeredBoards,
  playerTapped,
  seatChanged,
  tableOf,
  takenBy,
  withChoices,
  withFile,
  withHousehold,
} from "./form.js";
import { formScene } from "./form-scene.js";

/** @typedef {ReturnType<typeof commandsOf>} Commands */

/** @type {Form | undefined} as it was last left, for the browser's Back button */
let lastForm;

/** @param {Visit} visit */
export async function open({ root, query, signal }) {
  const [shelf, about, { players }] = await Promise.all([
    loadShelf(),
    call("about"),
    loadPlayers(),
  ]);
  if (signal.aborted) return undefined;
  const wanted = query.get("board");
  const me = players.find(({ id }) => id === playing()?.id);
  const fresh = me ? playerTapped(newForm("", wanted), me) : newForm(setting("name"), wanted);
  const form = withHousehold((history.state?.visited && lastForm) || fresh, players);
  history.replaceState({ visited: true }, "");
  const draw = () => {
    lastForm = store.state;
    render(root, formScene(store.state, commands));
  };
  const boards = offeredBoards(shelf, drafts(), wanted);
  /** @type {Store<Form>} */
  const store = new Store(withChoices(form, boards, about), draw, signal);
  const commands = commandsOf(store);
  draw();
  return draw;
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
    async addPlayer() {
      const added = await addPlayer(store.state.household);
      if (!added) return;
      const { players } = await loadPlayers();
      store.update(withHousehold, players);
      store.update(playerTapped, added);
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
