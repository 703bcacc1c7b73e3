/** Board files and their names. */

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
 * @type {(file: {name: string}, noted: string, length: number) => string}
 */
export function nameOfFile(file, noted, length) {
  return oneLine(noted || shortened(file.name.replace(/(.)\.\w+$/, "$1"), length));
}

/** @type {(name: string, length: number) => string} */
export function shortened(name, length) {
  return [...name].slice(0, length).join("");
}

/** @param {string} text */
function oneLine(text) {
  return text.replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, " ").trim();
}
