/** The picture beside a name: a rival's portrait, or else the dragon that the seat flies. */

/** @import { Seated } from "../game/words.js" */
/** @import { Props } from "../lib/dom.js" */

import { constant } from "../board/constant.js";
import { dragon, LOOKS, lookOf } from "../board/pieces.js";
import { levelOf } from "../game/words.js";
import { h } from "../lib/dom.js";
import { button } from "../lib/widgets.js";
import { hatOf, hatted } from "../rivals/hats.js";
import { rivalFor } from "./rivals.js";

/**
 * @param {string | null | undefined} level
 * @param {number} look the dragon whose colours it has
 */
export function portrait(level, look) {
  const [plain, rival] = [dragon(look), rivalFor(level)];
  if (!rival) return plain;
  const [disc] = plain.children;
  return constant(`portrait ${rival} ${look}`, () => ({
    ...plain,
    children: [disc, h("use", { href: `static/rivals/${rival}.svg#portrait` })],
  }));
}

/**
 * A seat's picture. A rival is known on the board by its hat. Where that is not enough, as among
 * relatives, it wears its dragon's mark, so that more than colour ties the two.
 * @param {Seated} position
 * @param {number} seat
 * @param {string} [label] without one it is decoration
 */
export function face(position, seat, label) {
  const sitter = position.seats[seat - 1] ?? {};
  const [level, look, hat] = [levelOf(sitter), lookOf(position, seat), hatOf(sitter)];
  if (!rivalFor(level)) return hatted(look, hat, label);
  const isKnown = hat && position.seats.every((other) => other === sitter || hatOf(other) !== hat);
  return constant(`face ${level} ${look} ${label} ${isKnown}`, () => ({
    ...dragon(look, label),
    children: [...portrait(level, look).children, ...(isKnown ? [] : [emblem(look)])],
  }));
}

/** @param {number} look */
function emblem(look) {
  return h(
    "g.emblem",
    { transform: "translate(-8 61) scale(.44)" },
    h("circle", { cx: 50, cy: 50, r: 54 }),
    h("use.shadow", { href: `#dragon-${look}` }),
  );
}

/**
 * A player's dragon, with the hat that they have picked on this screen.
 * @param {{id: string, dragon: number} | null} player
 */
export function ownDragon(player) {
  return hatted(player?.dragon ?? LOOKS[0], hatOf({ player: player?.id }));
}

/**
 * @param {number} look
 * @param {string} label
 * @param {() => unknown} action
 * @param {Props} [props]
 */
export function portraitButton(look, label, action, props) {
  const plain = button(label, action, props);
  return { ...plain, children: [dragon(look), ...plain.children] };
}
