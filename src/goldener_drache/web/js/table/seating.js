/** Getting people to the table: the invitation, joining, dragons and stand-ins. */

/** @import { Profile, TableDocument as Table } from "../api/types.js" */
/** @import { Commands } from "./commands.js" */
/** @import { State } from "./state.js" */

import { keepKey, keyFor } from "../api/keys.js";
import { NAME_LENGTH } from "../api/limits.js";
import { call, offers } from "../api/transport.js";
import { LOOKS } from "../board/pieces.js";
import { nameOf } from "../game/words.js";
import { redrawDialogs } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { isolated, listed, t } from "../lib/i18n.js";
import { report } from "../lib/notice.js";
import { setting } from "../lib/settings.js";
import { inTheApp } from "../lib/share.js";
import { button, submit, textField, toggle } from "../lib/widgets.js";
import { matchOf } from "../players/match.js";
import { findByName, playAs, playerCalled, playerName, playing } from "../players/playing.js";
import { portraitButton } from "../players/portrait.js";
import { askToBeHelped } from "../players/stakes.js";
import { openWayBack } from "./recovery.js";
import { sharing } from "./sharing.js";
import { botWait, clockFace } from "./state.js";

/**
 * Whether somebody on another device can still come to play or watch.
 * @param {Table} table
 */
export function canInvite({ id, is_over }) {
  return !is_over && offers("invitation", id);
}

/** @param {Table} table */
export function openSeats({ is_over, seats }) {
  return is_over ? 0 : seats.filter(({ kind }) => kind === "open").length;
}

/**
 * The buttons of a screen from which nothing is wanted.
 * @param {State} state
 * @param {Commands} commands
 */
export function seatingButtons({ shown: table }, commands) {
  const { holds, seats } = table;
  const left = seats.filter(({ seat, stand_in, resigned, former }) =>
    holds.includes(seat) ? stand_in && !resigned : former?.is_you && former.can_return,
  );
  const isRemoved = seats.some(({ former }) => former?.is_you && former.how === "removed");
  const stranger = !holds.length && !left.length && !isRemoved;
  return [
    left.map(({ seat }) =>
      button(t("menu.return"), () => commands.send("come_back", { seat }), {
        icon: "person",
        key: seat,
        class: "primary",
      }),
    ),
    stranger &&
      openSeats(table) > 0 &&
      button(t("join.yes"), () => openJoin(commands), { icon: "plus" }),
    stranger && wayBackButton(table, commands),
    inviteButton(table, commands),
  ];
}

/**
 * @param {Table} table
 * @param {Commands} commands
 */
export function inviteButton(table, commands) {
  const invite = () => openInvitation(commands);
  const isWanted = openSeats(table) > 0 && canInvite(table);
  return isWanted && button(t("invite.button"), invite, { icon: "link" });
}

/**
 * @param {Table} table
 * @param {Commands} commands
 */
export function wayBackButton({ seats }, commands) {
  const open = () => openWayBack(commands);
  return (
    seats.some(({ kind }) => kind === "human") && button(t("back.title"), open, { icon: "person" })
  );
}

/**
 * A button that gives another's seat to the computer. Until that is allowed, it shows the wait.
 * @param {State} state
 * @param {number} seat
 * @param {string} label
 * @param {() => unknown} action
 * @param {Parameters<typeof button>[2]} options
 */
export function botButton(state, seat, label, action, options) {
  const wait = botWait(state, seat, Date.now());
  if (wait === null) return null;
  const time = clockFace(wait);
  return button(wait ? t("menu.wait", { label, time }) : label, action, {
    ...options,
    key: "bot",
    off: wait > 0 && t("menu.wait_why"),
  });
}

/**
 * Let the computer play a seat. It asks first, unless the seat is empty or one's own, and others
 * play on. An empty seat goes to the player's next rival.
 * @param {Commands} commands
 * @param {number} seat
 */
export async function standIn(commands, seat) {
  const { latest: table } = commands.state;
  const name = nameOf(table, seat);
  // With no person left to wait for, the computer plays the game out within a second.
  const isLast = table.seats.every(
    (one) => one.seat === seat || one.kind === "bot" || one.stand_in,
  );
  const isAnothers = table.seats[seat - 1].kind === "human" && !table.holds.includes(seat);
  const key = isLast ? "menu.finish" : isAnothers && "menu.stand_in";
  const words = key
    ? { title: t(`${key}_title`, { name }), text: t(`${key}_text`, { name }), yes: t(key) }
    : {};
  if (!(await askToBeHelped(table, seat, words))) return;
  const rival = table.seats[seat - 1].kind === "open" && { level: matchOf(playing()).level };
  await commands.send("seat_bot", { seat, ...rival });
}

/**
 * @param {Commands} commands
 * @param {number} seat
 */
export function openDragons(commands, seat) {
  commands.dialog(
    "dragons.title",
    ({ latest: table }, dialog) =>
      h(
        "div.tiles",
        null,
        LOOKS.map((look) => {
          const owner = table.seats.find((one) => one.look === look);
          const colour = t(`dragon.${look}`);
          const pick = async () => {
            await commands.send("pick_dragon", { seat, dragon: look });
            dialog.close();
          };
          const label = owner?.name ? `${colour}: ${isolated(nameOf(table, owner.seat))}` : colour;
          const isOwn = owner?.seat === seat;
          return portraitButton(look, label, pick, {
            key: look,
            class: isOwn && "on",
            "aria-pressed": isOwn,
          });
        }),
      ),
    ({ phase }) => phase === "setup",
  );
}

/**
 * On arrival a host is shown the invitation, and a guest is offered a seat. So is another device
 * of theirs, which may be in somebody else's hands.
 * @param {Commands} commands
 */
export function welcome(commands) {
  const { latest: table } = commands.state;
  if (!openSeats(table) || !canInvite(table)) return;
  if (table.sat_elsewhere) openJoin(commands);
  else if (table.is_host) openInvitation(commands).catch(report);
  else if (!table.seats.some(({ former }) => former?.is_you)) openJoin(commands);
}

/** @param {Commands} commands */
export async function openInvitation(commands) {
  const toPlay = openSeats(commands.state.latest) > 0;
  const shared = await sharing(() => commands.send("invitation", {}));
  commands.dialog(
    toPlay ? "invite.title" : "invite.watch_title",
    ({ latest }, dialog) => [
      shared.scene(dialog, t(toPlay ? "invite.text" : "invite.watch_text")),
      toPlay && h("p.muted", null, t("status.open_seats", { count: openSeats(latest) })),
    ],
    (table) => !toPlay || openSeats(table) > 0,
  );
}

/**
 * It closes once this browser has a seat, even if another tab took it.
 * @param {Commands} commands
 */
function openJoin(commands) {
  const key = keyFor(commands.id);
  let name = playing()?.name ?? setting("name");
  /** @type {Profile[]} */
  let household = [];
  let isGuest = false;
  const beGuest = (/** @type {boolean} */ on) => {
    isGuest = on;
    redrawDialogs();
  };
  const change = (/** @type {string} */ typed) => {
    name = typed;
    redrawDialogs();
  };
  call("my_players", {}, { key }).then(({ players }) => {
    household = players;
    redrawDialogs();
  }, report);
  const chip = (/** @type {Profile} */ player) =>
    portraitButton(player.dragon, playerName(player), () => change(player.name ?? ""), {
      key: player.id,
      "aria-pressed": player === findByName(household, name),
    });
  const join = async () => {
    const player = isGuest ? undefined : await playerCalled(name.trim(), key);
    if (player) playAs(player);
    keepKey(commands.id, key);
    await commands
      .send("join", { name: name.trim() || null, player: player?.id })
      .catch((error) => {
        // The table's news can bring the seat although every answer was lost.
        if (canSitDown(commands.state.latest)) throw error;
      });
  };
  // The seat comes first, so that the game is in their list however long they take.
  const learn = async () => {
    await join();
    location.hash = `#/tutorial?table=${commands.id}`;
  };
  commands.dialog(
    "join.title",
    ({ latest: table }, dialog) => {
      const names = table.seats.flatMap((seat) => seat.name ?? []);
      const own = listed(table.holds.map((seat) => nameOf(table, seat)));
      const stay = own ? t("join.go_on_as", { names: own }) : t("join.watch");
      const watch = button(stay, () => dialog.close());
      const back = !own && wayBackButton(table, commands);
      if (!openSeats(table)) return [h("p", { role: "alert" }, t("join.too_late")), watch, back];
      return h(
        "form.stack",
        { onsubmit: submit(join) },
        names.length > 0 && h("p", null, t("join.with", { names: listed(names) })),
        textField(t("join.name"), name, change, { maxlength: NAME_LENGTH, "data-focus": true }),
        !isGuest && household.length > 1 && h("div.chips", null, household.map(chip)),
        toggle(t("join.guest"), isGuest, beGuest, t("join.guest_help")),
        h("div.row", null, watch, h("button.button.primary", { type: "submit" }, t("join.yes"))),
        table.pace === "slow" && [
          h("p.muted", null, t("slow.invited")),
          button(t("slow.learn"), learn, { icon: "book" }),
        ],
        back && h("div.seat-options", null, back),
        inTheApp(),
      );
    },
    canSitDown,
  );
}

/** @param {Table} table */
function canSitDown({ holds, sat_elsewhere }) {
  return !holds.length || sat_elsewhere;
}
