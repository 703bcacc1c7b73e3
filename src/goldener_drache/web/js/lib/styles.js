/** Style sheets that load when they are first needed. */

/** @type {Map<string, Promise<unknown>>} */
const sheets = new Map();

/** @param {string} name of a file in `css` */
export function loadStyle(name) {
  if (!sheets.has(name)) {
    const sheet = Object.assign(document.createElement("link"), {
      rel: "stylesheet",
      href: `static/css/${name}.css`,
    });
    const loading = new Promise((onload, reject) => {
      const onerror = () => {
        sheets.delete(name);
        sheet.remove();
        reject(new Error(`${sheet.href} did not load`));
      };
      Object.assign(sheet, { onload, onerror });
    });
    sheets.set(name, loading);
    document.head.append(sheet);
  }
  return sheets.get(name);
}
