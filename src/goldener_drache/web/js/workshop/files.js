/** Board files and their names. */

import { NAME_LENGTH } from "../api/limits.js";

/**
 * A board file, and what to call it.
 * @param {string} name goes in a note on the first line, so that it can never read as a row
 * @param {string[]} rows
 * @returns {[string, string]}
 */
export function fileOf(name, rows) {
  const lines = [`# ${oneLine(name)}`, ...rows.map((row) => [...row].join(" ")), ""];
  const stem = name.match(/[\p{L}\p{M}\p{N}]+/gu)?.join("-") ?? "board";
  return [`${stem}.board`, lines.join("\n")];
}

/**
 * The name that is noted in a board file, or else the file's own.
 * @type {(file: {name: string}, noted: string) => string}
 */
export function nameOfFile(file, noted) {
  return oneLine(noted || shortened(file.name.replace(/(.)\.\w+$/, "$1")));
}

/** @param {string} name */
export function shortened(name) {
  return [...name].slice(0, NAME_LENGTH).join("");
}

/** @param {string} text */
function oneLine(text) {
  return text.replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, " ").trim();
}
