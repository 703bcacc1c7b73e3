/** The line to one table: a socket for news, HTTP for commands, and mending both by itself. */

/** @import { Table } from "../types.js" */

import { keyFor, Refused, tableRequest } from "../lib/api.js";

const PING_MS = 15000;
const PONG_WITHIN_MS = 5000;
const RETRY_MS = [200, 500, 1000, 2000, 3000];
const ACTION_TRIES = 4;

export class Connection {
  online = true;
  /** @type {WebSocket | null} */
  #socket = null;
  #lastEvent;
  #version;
  #failures = 0;
  #attempt = 0;
  #timer = 0;

  /**
   * @param {Table} table as first fetched
   * @param {AbortSignal} signal
   * @param {object} listeners
   * @param {(table: Table) => void} listeners.news gets each event once, and in order
   * @param {() => void} listeners.state `online` has changed
   * @param {(refused: Refused) => void} listeners.gone the table will not come back
   */
  constructor(table, signal, listeners) {
    this.id = table.id;
    this.#version = table.version;
    this.#lastEvent = table.last_event;
    this.signal = signal;
    this.listeners = listeners;
    signal.addEventListener("abort", () => this.#hangUp());
    addEventListener("online", () => this.reconnect(), { signal });
    addEventListener("offline", () => this.#check(), { signal });
    // A phone that slept may hold a socket that is dead without knowing it.
    document.addEventListener("visibilitychange", () => document.hidden || this.#check(), {
      signal,
    });
    this.#listen();
  }

  /** Fetch the table, then listen. */
  async reconnect() {
    this.#hangUp();
    const attempt = this.#attempt;
    try {
      const known = this.#version;
      // A table restored from a backup is older than the one on the screen.
      if ((await this.#fetch()).version < known) location.reload();
      else if (attempt === this.#attempt) this.#listen();
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      if (attempt !== this.#attempt) return;
      if ([401, 403, 404].includes(error.status)) this.listeners.gone(error);
      else this.#retry();
    }
  }

  /**
   * Send a command, and see to it that its effect has arrived.
   * @param {string} path
   * @param {object} [body]
   */
  async command(path, body = {}) {
    try {
      const answer = await tableRequest("POST", this.id, path, body);
      if (!(answer.version <= this.#version)) await this.#catchUp();
      return answer;
    } catch (error) {
      if (error instanceof Refused && error.status === 0) this.#check();
      if (error instanceof Refused && error.status === 409) await this.#catchUp();
      throw error;
    }
  }

  /**
   * The server takes a repeated action once, so one that got no answer is safe to send again.
   * @param {{seat: number, step: number, action: string}} body
   */
  async act(body) {
    for (let tries = 1; ; tries++) {
      try {
        return await this.command("/actions", body);
      } catch (error) {
        const unanswered = error instanceof Refused && error.status === 0;
        if (!unanswered || tries === ACTION_TRIES || this.signal.aborted) throw error;
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS[tries - 1]));
      }
    }
  }

  #catchUp() {
    return this.#fetch().catch(() => this.#check());
  }

  async #fetch() {
    const table = await tableRequest("GET", this.id, `?screen=true&after=${this.#lastEvent}`);
    this.#receive(table);
    return table;
  }

  /** @param {Table} table */
  #receive(table) {
    if (this.signal.aborted || table.version < this.#version) return;
    const events = table.events.filter(({ n }) => n > this.#lastEvent);
    this.#version = table.version;
    this.#lastEvent = table.last_event;
    this.listeners.news({ ...table, events });
  }

  #listen() {
    const url = new URL(`api/tables/${encodeURIComponent(this.id)}/socket`, document.baseURI);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = new WebSocket(url);
    this.#socket = socket;
    this.#later(() => this.#retry(), PONG_WITHIN_MS);
    socket.onopen = () => {
      socket.send(JSON.stringify({ token: keyFor(this.id), screen: true, after: this.#lastEvent }));
    };
    socket.onmessage = ({ data }) => {
      const message = data === "pong" ? null : JSON.parse(data);
      if (message?.refusal) return;
      this.#failures = 0;
      this.#later(() => this.#check(), PING_MS);
      this.#setOnline(true);
      if (message) this.#receive(message);
    };
    socket.onclose = () => this.#retry();
  }

  #check() {
    if (this.signal.aborted) return;
    if (this.#socket?.readyState !== WebSocket.OPEN || !navigator.onLine) {
      this.#retry();
      return;
    }
    this.#socket.send("ping");
    this.#later(() => this.#retry(), PONG_WITHIN_MS);
  }

  #retry() {
    this.#hangUp();
    if (this.#failures > 0) this.#setOnline(false);
    const wait = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)];
    // Spread out, so that a restarted server does not get every page at the same moment.
    this.#later(() => this.reconnect(), wait * (0.75 + Math.random() / 2));
  }

  #hangUp() {
    this.#attempt++;
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
  }

  /**
   * @param {() => void} work
   * @param {number} milliseconds
   */
  #later(work, milliseconds) {
    clearTimeout(this.#timer);
    if (!this.signal.aborted) this.#timer = setTimeout(work, milliseconds);
  }

  /** @param {boolean} online */
  #setOnline(online) {
    if (online === this.online) return;
    this.online = online;
    this.listeners.state();
  }
}
