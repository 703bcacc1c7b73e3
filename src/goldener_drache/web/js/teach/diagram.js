/** A diagram of the rules page, drawn by the board's own code and put into words. */

/** @import { Wind } from "../api/types.js" */
/** @import { Dragon } from "../board/board.js" */
/** @import { Diagram } from "./chapters.js" */

import { board } from "../board/board.js";
import { onField, places } from "../board/geometry.js";
import { card } from "../board/pieces.js";
import { lettered } from "../game/holder.js";
import { windLetters, windName } from "../game/words.js";
import { h } from "../lib/dom.js";
import { listed, t } from "../lib/i18n.js";

/** @typedef {Omit<Diagram, "name"> & {rows: string[]}} Drawn */

/**
 * A dragon on each numbered field, in seat order. Seat 5 takes the first of its two.
 * @param {string[]} rows
 * @returns {Dragon[]}
 */
export function startingDragons(rows) {
  return [1, 2, 3, 4, 5].flatMap((seat) => {
    const place = places(rows).find(({ symbol }) => symbol === `${seat}`);
    return place ? [{ seat, field: place.field }] : [];
  });
}

/**
 * @param {Drawn} shown
 * @param {string} caption
 */
export function diagram(shown, caption) {
  const { rows, starts, players = 5, under = {}, arrows, holder, cards } = shown;
  const stones = Object.entries(shown.stones ?? {}).map(([field, wind]) => ({ field, wind }));
  const dragons = startingDragons(rows)
    .filter(({ seat }) => seat <= players)
    .map((dragon) => ({ ...dragon, under: under[dragon.seat] }));
  const picture = board({
    rows: starts ? rows : rows.map((row) => row.replace(/\d/g, ".")),
    label: inWords(shown, dragons),
    plain: true,
    dragons,
    stones,
    arrows,
    above: stones.map(compassLetters),
  });
  return h(
    "figure.diagram",
    null,
    h("div.preview", null, picture),
    holder && rack(holder),
    h(
      "figcaption",
      null,
      cards?.map((kind) => card(kind)),
      h("span", null, caption),
    ),
  );
}

/** @param {{field: string, wind: Wind}} stone */
function compassLetters({ field, wind }) {
  return h(
    "g.compass",
    { transform: onField(field) },
    h("rect", { x: 60, y: 72, width: 38, height: 25, rx: 8 }),
    h("text", { x: 79, y: 91 }, windLetters(wind)),
  );
}

/** @param {(Wind | null)[]} winds */
function rack(winds) {
  const slots = winds.map((wind) => h("li.slot", null, lettered(wind)));
  return h("div.holder", null, h("ol.rack", { "aria-label": t("rules.alt.holder") }, slots));
}

/**
 * @param {Drawn} shown
 * @param {Dragon[]} dragons
 */
function inWords({ rows, stones = {}, arrows = [] }, dragons) {
  const fields = (/** @type {string} */ wanted) =>
    listed(places(rows).flatMap(({ symbol, field }) => (symbol === wanted ? [field] : [])));
  return [
    dragons.map(({ seat, field, under }) => [
      t("read.dragon", { name: t(`dragon.${seat}`), field }),
      under && t("rules.alt.under", { wind: windName(under) }),
    ]),
    fields("V") && t("read.volcanoes", { fields: fields("V") }),
    fields("G") && t("rules.alt.gold", { fields: fields("G") }),
    Object.entries(stones).map(([field, wind]) =>
      t("rules.alt.stone", { field, wind: windName(wind) }),
    ),
    arrows.map((arrow) =>
      t(arrow.kind === "blocked" ? "rules.alt.blocked" : "rules.alt.flight", arrow),
    ),
  ]
    .flat(2)
    .filter(Boolean)
    .join(" ");
}
