/** The files of one version of the app: downloading, keeping and dropping them. */

/**
 * @typedef {object} Release as `scripts/build-app` describes it in `release.json`
 * @property {string} version
 * @property {number} edition
 * @property {string} folder where its page files are
 * @property {string} page the text of `index.html`
 * @property {string} policy the content security policy
 * @property {Record<string, string>} python the address of each file that the worker needs
 * @property {AppFile[]} files
 *
 * @typedef {object} AppFile
 * @property {string} address
 * @property {string} type
 * @property {number} bytes as downloaded
 * @property {string} sha256 of those bytes
 * @property {string} [unpacked_sha256] of a packed file, as it is stored
 * @property {boolean} packed the host has it gzipped, as `ADDRESS.packed`: not every host compresses
 * @property {boolean} late a game can start without it
 */

const LANES = 6;
/**
 * A server sends the large files in pieces, each of which should take about this long. A move would
 * otherwise wait for seconds, behind all that is already on its way.
 */
const PIECE_MS = 300;
const SMALLEST_PIECE = 12000;
export const STALLED_MS = 30000;

/** The app's folder on its host. */
export const HOME = new URL("../../../", import.meta.url).href;

/** The host answers, but not with the file that the release describes. */
class WrongFile extends Error {
  name = "WrongFile";
}

export function openCache() {
  return caches.open(`drache ${HOME}`);
}

/** @returns {Promise<Release>} the one that this code belongs to */
export async function runningRelease() {
  const url = new URL("../../release.json", import.meta.url).href;
  const response = await fetch(url, { signal: AbortSignal.timeout(STALLED_MS) });
  const text = await response.text();
  try {
    return JSON.parse(text);
  } catch {
    await (await openCache()).delete(url);
    throw new WrongFile(url);
  }
}

/** @returns {Promise<Release | null>} the host's, if that answers */
export async function latestRelease() {
  const signal = AbortSignal.timeout(STALLED_MS);
  // Asked whether it has changed, a host that has gone back to an older build would say no.
  return fetch(`${HOME}release.json`, { cache: "no-store", signal })
    .then((response) => (response.ok ? response.json() : null))
    .catch(() => null);
}

/** The version that the next visit gets, if one is stored. */
export async function installedVersion() {
  return (await (await openCache()).match(HOME))?.headers.get("App-Version") ?? null;
}

/**
 * Make this the version of every later visit. Storing its page does that in one step.
 * @param {Release} release
 */
export async function install(release) {
  const cache = await openCache();
  await cache.put(`${HOME}${release.folder}/release.json`, new Response(JSON.stringify(release)));
  const headers = { ...headersFor(release, "text/html"), "App-Version": release.version };
  await cache.put(HOME, new Response(release.page, { headers }));
}

/** @param {AppFile[]} files */
export async function missing(files) {
  const stored = new Set((await (await openCache()).keys()).map(({ url }) => url));
  return files.filter(({ address }) => !stored.has(HOME + address));
}

/**
 * Store these files, each whole or not at all. After a failure, those that arrived are kept.
 * @param {Release} release
 * @param {AppFile[]} files
 * @param {(bytes: number) => void} arrived
 */
export async function download(release, files, arrived) {
  const cache = await openCache();
  let size = release.page.includes("<html data-server") ? SMALLEST_PIECE : Infinity;
  const queue = files.map((file) => ({
    file,
    from: 0,
    parts: /** @type {Promise<Blob>[]} */ ([]),
  }));
  const lane = async () => {
    while (queue.length) {
      const [{ file, from, parts }, asked, began] = [queue[0], size, performance.now()];
      const to = file.packed ? Math.min(from + asked, file.bytes) : file.bytes;
      queue[0].from = to;
      if (to === file.bytes) queue.shift();
      parts.push(fetched(file, from, to, arrived));
      if (to === file.bytes) {
        const content = await unpacked(file, new Blob(await Promise.all(parts)));
        const headers = headersFor(release, file.type);
        await cache.put(HOME + file.address, new Response(content, { headers }));
      } else {
        await parts.at(-1);
        const change = Math.min(2, PIECE_MS / (performance.now() - began));
        size = Math.max(SMALLEST_PIECE, Math.round(asked * change));
      }
    }
  };
  const lanes = await Promise.allSettled(Array.from({ length: LANES }, lane));
  for (const ended of lanes) if (ended.status === "rejected") throw ended.reason;
}

/**
 * Drop the stored files that are not what they were.
 * @param {Release} release
 */
export async function dropSpoiled({ files }) {
  const cache = await openCache();
  for (const { address, sha256, unpacked_sha256 } of files) {
    const stored = await cache.match(HOME + address);
    const digest = await stored?.arrayBuffer().then(digestOf, () => null);
    if (stored && digest !== (unpacked_sha256 ?? sha256)) await cache.delete(HOME + address);
  }
}

/** @param {Release} release */
export async function dropSnapshot({ python }) {
  return (await openCache()).delete(HOME + python.snapshot);
}

/**
 * Drop every file that none of these releases needs.
 * @param {Release[]} releases
 */
export async function keepOnly(...releases) {
  const needed = releases.flatMap(({ folder, files, python }) => [
    "",
    `${folder}/release.json`,
    python.snapshot,
    ...files.map(({ address }) => address),
  ]);
  const cache = await openCache();
  for (const { url } of await cache.keys()) {
    if (!needed.includes(url.slice(HOME.length))) await cache.delete(url);
  }
}

/**
 * A worker takes its policy from the headers of its script, and not from its page.
 * @param {Release} release
 * @param {string} type
 */
function headersFor({ policy }, type) {
  return { "Content-Type": type, "Content-Security-Policy": policy };
}

/**
 * @param {AppFile} file
 * @param {number} from its first byte that is wanted
 * @param {number} to the first that is not
 * @param {(bytes: number) => void} arrived
 */
async function fetched({ address, packed, bytes }, from, to, arrived) {
  const patience = new AbortController();
  let timer = setTimeout(() => patience.abort(), STALLED_MS);
  const url = HOME + address + (packed ? ".packed" : "");
  const headers = new Headers(to - from < bytes ? { Range: `bytes=${from}-${to - 1}` } : {});
  const response = await fetch(url, { cache: "no-store", headers, signal: patience.signal });
  if (!response.ok || !response.body) throw new WrongFile(url);
  const [reader, parts] = [response.body.getReader(), /** @type {BlobPart[]} */ ([])];
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    clearTimeout(timer);
    timer = setTimeout(() => patience.abort(), STALLED_MS);
    parts.push(part.value);
    arrived(part.value.length);
  }
  clearTimeout(timer);
  return new Blob(parts);
}

/**
 * @param {AppFile} file
 * @param {Blob} downloaded
 */
async function unpacked({ address, packed, sha256 }, downloaded) {
  const bytes = await downloaded.arrayBuffer();
  // A hotel's network answers every address with its own page.
  if ((await digestOf(bytes)) !== sha256) throw new WrongFile(address);
  if (!packed) return bytes;
  const stream = new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer();
}

/** @param {ArrayBuffer} bytes */
async function digestOf(bytes) {
  return btoa(String.fromCharCode(...new Uint8Array(await crypto.subtle.digest("SHA-256", bytes))));
}
