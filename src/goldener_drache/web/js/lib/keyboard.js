/** Shortcuts that work on every keyboard layout. */

/**
 * The key as `aria-keyshortcuts` names it: "L", "1" or "ArrowLeft". Where a layout has no Latin
 * letter on a key, as in Russian, or its digit needs Shift, as in French, the key's place counts.
 * @param {{key?: string, code?: string}} event a browser's autofill sends neither
 */
export function shortcutOf({ key = "", code = "" }) {
  const isLatin = /^[ -~]*$/.test(key);
  const place = code.match(isLatin ? /^Digit([1-5])$/ : /^(?:Key|Digit)(.)$/)?.[1];
  return place ?? (key.length === 1 ? key.toUpperCase() : key);
}
