/** A photo under the editor's grid: reading it, placing it, and keeping it. It is never sent. */

/** @import { Sheet } from "./sheet.js" */

/**
 * Lengths are in fields, so that a photo stays put when the sheet grows.
 * @typedef {object} Photo
 * @property {string} url a data URL, which the content security policy allows for images
 * @property {number} x of its middle, from the grid's western edge
 * @property {number} y
 * @property {number} size its width
 * @property {number} turn degrees clockwise
 * @property {number} cover how far the drawing hides it, from 0 to 1
 * @property {boolean} fitting the grid moves the photo, and does not paint
 *
 * @typedef {{x: number, y: number}} Point
 */

const MOST_PIXELS = 1400;
const KEY = "drache.photo";
/** The photo's least and greatest width, in widths of the sheet. */
export const SIZES = [0.4, 3];

/**
 * A small copy of the picture, in the middle of the sheet. Null if the file is no picture.
 * @param {File} file
 * @param {Sheet} sheet
 * @returns {Promise<Photo | null>}
 */
export async function readPhoto(file, { width, height }) {
  const picture = await createImageBitmap(file).catch(() => null);
  if (!picture) return null;
  const scale = Math.min(1, MOST_PIXELS / Math.max(picture.width, picture.height));
  const canvas = document.createElement("canvas");
  canvas.width = Math.ceil(picture.width * scale);
  canvas.height = Math.ceil(picture.height * scale);
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.fillStyle = "#fff"; // a JPEG would make what is transparent black
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(picture, 0, 0, canvas.width, canvas.height);
  picture.close();
  const url = canvas.toDataURL("image/jpeg", 0.8);
  return { url, x: width / 2, y: height / 2, size: width, turn: 0, cover: 0.45, fitting: true };
}

/**
 * One finger moves the photo. Two also scale and turn it, so that it stays under both.
 * @param {Photo} photo
 * @param {Point[]} from
 * @param {Point[]} to
 * @param {Sheet} sheet which the photo's middle cannot leave
 * @returns {Photo}
 */
export function pulled(photo, from, to, { width, height }) {
  const [before, after] = [span(from), span(to)];
  const wanted = before.length && (photo.size * after.length) / before.length;
  const size = wanted ? between(wanted, SIZES[0] * width, SIZES[1] * width) : photo.size;
  const [scale, angle] = [size / photo.size, after.angle - before.angle];
  const [east, south] = [photo.x - before.x, photo.y - before.y];
  return {
    ...photo,
    x: between(after.x + scale * (east * Math.cos(angle) - south * Math.sin(angle)), 0, width),
    y: between(after.y + scale * (east * Math.sin(angle) + south * Math.cos(angle)), 0, height),
    size,
    turn: photo.turn + (angle * 180) / Math.PI,
  };
}

/**
 * Keep the photo for a reload of this tab at this board.
 * @param {string} board
 * @param {Photo | null} photo
 */
export function keepPhoto(board, photo) {
  try {
    sessionStorage.removeItem(KEY);
    if (photo) sessionStorage.setItem(KEY, JSON.stringify({ board, photo }));
  } catch {
    // Storage is refused or full: the photo lasts until the reload.
  }
}

/** @type {(board: string) => Photo | null} */
export function keptPhoto(board) {
  try {
    const kept = JSON.parse(sessionStorage.getItem(KEY) ?? "");
    return kept.board === board ? kept.photo : null;
  } catch {
    return null;
  }
}

/**
 * The middle between one or two fingers, and the line from the first to the second.
 * @param {Point[]} fingers
 */
function span([first, second = first]) {
  const [east, south] = [second.x - first.x, second.y - first.y];
  const [length, angle] = [Math.hypot(east, south), Math.atan2(south, east)];
  return { x: first.x + east / 2, y: first.y + south / 2, length, angle };
}

/** @type {(value: number, least: number, most: number) => number} */
function between(value, least, most) {
  return Math.min(Math.max(value, least), most);
}
