/** The way to a server: HTTP for calls, and a socket for a table's news. */

/** @import { Carrier, Watch, Watcher } from "./transport.js" */
/** @import { TableDocument } from "./types.js" */

import { Refused, unreachable } from "./refusal.js";
import { ROUTES } from "./routes.js";

const TIMEOUT_MS = 20000;
const PING_MS = 15000;
const PONG_WITHIN_MS = 5000;
const POLL_MS = 1000;
/** The waits before the next poll, after no, one, two and more failures in a row. */
const RETRY_MS = [200, 500, 1000, 2000, 3000];

/** @type {Carrier} */
export const http = {
  isServer: true,
  offers: () => true,

  async call(name, { file, ...args }, key, signal) {
    const [method, pattern] = ROUTES[name];
    const path = pattern.replace(/\{(\w+)\}/g, (_, part) => encodeURIComponent(args[part]));
    const rest = Object.entries(args).filter(([part]) => !pattern.includes(`{${part}}`));
    const headers = new Headers({ "X-Owner-Key": key, Authorization: `Bearer ${key}` });
    // Behind a proxy, the server cannot know under which path its links must lie.
    headers.set("X-Forwarded-Prefix", new URL(".", document.baseURI).pathname);
    const { app, edition } = document.documentElement.dataset;
    if (app) headers.set("X-App", `${edition} ${app}`);
    const body =
      file ?? (/POST|PUT/.test(method) ? JSON.stringify(Object.fromEntries(rest)) : null);
    if (body) headers.set("Content-Type", file ? "application/octet-stream" : "application/json");
    const given = typeof body === "string" ? [] : rest.filter(([, v]) => (v ?? null) !== null);
    const url = `api/${path}${given.length ? `?${new URLSearchParams(given)}` : ""}`;
    return request(url, { method, headers, body }, signal);
  },

  watch(watch, watcher) {
    const line = new Line(watch, watcher);
    return () => line.read();
  },
};

/**
 * The server's answer, or a `Refused`.
 * @param {string} url
 * @param {RequestInit} sent
 * @param {AbortSignal} [signal] without one, it gives up after `withinMs`
 */
export async function request(url, sent, signal, withinMs = TIMEOUT_MS) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), withinMs);
  const response = await fetch(url, { ...sent, signal: signal ?? patience.signal })
    // A cut line, and an answer that is not ours, are both no answer.
    .catch(() => null);
  const answer = response && (await contentOf(response).catch(() => null));
  clearTimeout(timer);
  if (signal?.aborted && signal.reason.name !== "TimeoutError")
    throw new DOMException("The caller has left.", "AbortError");
  if (response?.ok && (answer || response.status === 204)) return answer;
  if (answer?.code === "key_ended") dispatchEvent(new Event("keyended"));
  throw response && answer?.code ? new Refused(answer, response.status) : unreachable();
}

/**
 * A file to save, as `{name, text}`; or else JSON.
 * @param {Response} response
 */
async function contentOf(response) {
  const name = response.headers.get("Content-Disposition")?.match(/filename="(.+)"/)?.[1];
  return name ? { name, text: await response.blob() } : response.json();
}

/** Listens on a socket, and polls for as long as that is silent: on some networks it never opens. */
class Line {
  /** @type {WebSocket | null} */
  #socket = null;
  /** Whether the socket has spoken. */
  #live = false;
  #socketTimer = 0;
  #pollTimer = 0;
  #socketFailures = 0;
  #nextSocketAt = 0;
  #readFailures = 0;
  #version = 0;

  /**
   * @param {Watch} watch
   * @param {Watcher} watcher
   */
  constructor(watch, watcher) {
    this.watch = watch;
    this.watcher = watcher;
    const { signal } = watch;
    signal.addEventListener("abort", () => this.#hangUp());
    addEventListener("online", () => this.#lost(), { signal });
    addEventListener("offline", () => this.#check(), { signal });
    // A phone that slept may hold a socket that is dead without knowing it.
    document.addEventListener("visibilitychange", () => document.hidden || this.#check(), {
      signal,
    });
    this.#listen();
    this.#pollIn(POLL_MS);
  }

  async read() {
    const { table, key, after, signal } = this.watch;
    const known = this.#version;
    try {
      const args = { table, screen: true, after: after(), polling: !this.#live };
      const news = await http.call("read_table", args, key);
      // A table restored from a backup is older than the one on the screen.
      if (news.version < known && !signal.aborted) location.reload();
      this.#heard(news);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      if ([401, 403, 404, 409].includes(error.status)) return this.watcher.gone(error);
      this.#readFailures++;
      if (this.#live) this.#check();
      else this.watcher.online(false);
    }
  }

  /** @param {TableDocument | null} news */
  #heard(news) {
    this.#readFailures = 0;
    this.watcher.online(true);
    if (!news) return;
    this.#version = Math.max(this.#version, news.version);
    this.watcher.news(news);
  }

  /** @param {number} milliseconds */
  #pollIn(milliseconds) {
    const poll = async () => {
      if (this.#live || this.watch.signal.aborted) return;
      await this.read();
      const failures = this.#readFailures;
      if (!failures && !this.#socket && Date.now() >= this.#nextSocketAt) this.#listen();
      this.#pollIn(failures ? RETRY_MS[Math.min(failures, RETRY_MS.length - 1)] : POLL_MS);
    };
    clearTimeout(this.#pollTimer);
    // Spread out, so that a restarted server does not get every page at the same moment.
    this.#pollTimer = setTimeout(poll, milliseconds * (0.75 + Math.random() / 2));
  }

  #listen() {
    const { table, key, after, signal } = this.watch;
    if (signal.aborted) return;
    const url = new URL(`api/tables/${encodeURIComponent(table)}/socket`, document.baseURI);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = new WebSocket(url);
    this.#socket = socket;
    this.#later(() => this.#lost(), PONG_WITHIN_MS);
    socket.onopen = () => socket.send(JSON.stringify({ token: key, screen: true, after: after() }));
    socket.onmessage = ({ data }) => {
      const message = data === "pong" ? null : JSON.parse(data);
      // The socket closes after a refusal, and the next poll finds out why.
      if (message?.refusal) return;
      this.#live = true;
      this.#socketFailures = 0;
      this.#later(() => this.#check(), PING_MS);
      this.#heard(message);
    };
    socket.onclose = () => this.#lost();
  }

  #check() {
    if (!this.#live || !navigator.onLine) return this.#lost();
    this.#socket?.send("ping");
    this.#later(() => this.#lost(), PONG_WITHIN_MS);
  }

  #lost() {
    this.#hangUp();
    this.#nextSocketAt = Date.now() + Math.min(this.#socketFailures++ * POLL_MS, PING_MS);
    this.#pollIn(RETRY_MS[0]);
  }

  #hangUp() {
    clearTimeout(this.#socketTimer);
    this.#live = false;
    if (!this.#socket) return;
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
  }

  /**
   * @param {() => void} work
   * @param {number} milliseconds
   */
  #later(work, milliseconds) {
    clearTimeout(this.#socketTimer);
    this.#socketTimer = setTimeout(work, milliseconds);
  }
}
