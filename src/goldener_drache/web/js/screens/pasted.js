/** What somebody means by the text that they have pasted or typed into Join a game. */

/** The secret has a fixed form, so that the next word of a message is not taken for a part of it. */
const LINK =
  /(https?:\/\/[^\s#]*)?#\/(?:(table\/[a-z2-7]{24}(?:\?claim=(?:[a-z2-7]{24}\.)?[\w-]{43})?)|join\/(\w{12}))/;
const CODE_IN_A_MESSAGE = /\b[\dA-Z]{4}([\s-]?)[\dA-Z]{4}\1[\dA-Z]{4}\b/;
const LONGEST_CODE = 100;

/**
 * @param {string} text
 * @param {string} here the address of this page
 * @returns {{hash: string} | {code: string} | {elsewhere: URL} | null} null for a link to no game
 */
export function readPasted(text, here) {
  const [link, base = here, table, code] = text.match(LINK) ?? [];
  if (!link) {
    if (/https?:\/\/|#\//.test(text)) return null;
    const isAlone = text.replace(/[^\p{L}\p{N}]/gu, "").length <= 12;
    return {
      code: (!isAlone && text.match(CODE_IN_A_MESSAGE)?.[0]) || text.slice(0, LONGEST_CODE),
    };
  }
  try {
    if (folderOf(base) !== folderOf(here)) return { elsewhere: new URL(link) };
  } catch {
    return null;
  }
  return table ? { hash: `#/${table}` } : { code };
}

/** @param {string} address */
function folderOf(address) {
  const { host, pathname } = new URL(address);
  return host + pathname.replace(/\/(index\.html)?$/, "");
}
