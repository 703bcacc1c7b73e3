/** What "Play the computer" keeps of the last new game: its board, and how much the page helps. */

/** @import { Calls } from "../api/types.js" */

import { hasMessage, t } from "../lib/i18n.js";
import { remember, setting } from "../lib/settings.js";

export const CLASSIC = "classic";

/** @returns {{board?: {id: string, name: string, rows?: string[]}, memory_aid: boolean, as_in_box: boolean}} */
function usual() {
  const { board, options } = setting("usual");
  const isBoard = typeof board?.name === "string" && board.id !== CLASSIC;
  return {
    ...(isBoard && { board }),
    memory_aid: options?.memory_aid !== false,
    as_in_box: options?.as_in_box === true,
  };
}

/** How it differs from the normal game. */
export function usualInWords() {
  const { board, memory_aid, as_in_box } = usual();
  const isShipped = hasMessage(`board.${board?.id}`);
  return [
    board && (isShipped ? t(`board.${board.id}`) : t("match.own_board", board)),
    as_in_box ? t("match.box") : !memory_aid && t("match.no_memory_aid"),
  ].filter((words) => typeof words === "string");
}

export function playNormally() {
  const { board: _, options, ...rest } = setting("usual");
  remember("usual", { ...rest, options: { ...options, memory_aid: true, as_in_box: false } });
}

/**
 * A board that has been deleted gives way to the classic one.
 * @returns {Promise<Pick<Calls["start_match"]["args"], "board" | "board_name" | "options">>}
 */
export async function usualRequest() {
  const { board, ...options } = usual();
  let found = board;
  if (board && !Array.isArray(board.rows)) {
    const { shipped, own } = await (await import("../workshop/shelf.js")).loadShelf();
    found = [...shipped, ...own].find(({ id }) => id === board.id);
    if (!found) remember("usual", { ...setting("usual"), board: undefined });
  }
  return { options, ...(found && { board: found.rows?.join("\n"), board_name: found.name }) };
}
