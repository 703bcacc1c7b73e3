/** Board files, in and out. */

/** @import { Limits } from "./shelf.js" */

import { request } from "../lib/api.js";
import { sheetOf } from "./sheet.js";
import { startDraft } from "./shelf.js";

/**
 * Open a file as a draft, whether or not it is a valid board.
 * @param {File} file
 * @param {Limits} limits
 */
export async function openFile(file, limits) {
  const { rows, name } = await request("POST", "boards/draft", { body: file });
  const stem = shortened(file.name.replace(/\.\w+$/, ""), limits);
  startDraft({ name: oneLine(name || stem), sheet: sheetOf(rows) });
}

/**
 * @param {string} name goes in a note on the first line, so that it can never read as a row
 * @param {string[]} rows
 */
export function download(name, rows) {
  const lines = [`# ${oneLine(name)}`, ...rows.map((row) => [...row].join(" ")), ""];
  const href = URL.createObjectURL(
    new Blob([lines.join("\n")], { type: "application/octet-stream" }),
  );
  const stem = name.match(/[\p{L}\p{M}\p{N}]+/gu)?.join("-") ?? "board";
  Object.assign(document.createElement("a"), { href, download: `${stem}.board` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {string} name
 * @param {Limits} limits
 */
export function shortened(name, limits) {
  return [...name].slice(0, limits.name_length).join("");
}

/** @param {string} text */
function oneLine(text) {
  return text.replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, " ").trim();
}
