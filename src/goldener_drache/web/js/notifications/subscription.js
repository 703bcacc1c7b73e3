/** This device's subscription to notifications, which only the app with a server can have. */

import { ownerKeys } from "../api/keys.js";
import { call, hasServer } from "../api/transport.js";
import { language } from "../lib/i18n.js";
import { offline } from "../lib/offline.js";
import { remember, setting } from "../lib/settings.js";

/** A browser that cannot reach its push service may never answer. */
const WITHIN_MS = 20_000;

/** @returns {"none" | "home_first" | "off" | "on"} an iPhone has them only on the home screen */
export function standing() {
  if (!offline.app || !hasServer()) return "none";
  if (!("PushManager" in globalThis && "Notification" in globalThis)) {
    return Reflect.get(navigator, "standalone") === false ? "home_first" : "none";
  }
  return setting("notifications") === "on" && Notification.permission === "granted" ? "on" : "off";
}

/**
 * Call it straight from a tap, or Safari does not ask.
 * @returns {Promise<"is_on" | "blocked" | "failed" | null>} null if the question was put aside
 */
export async function turnOn() {
  const permission = await Notification.requestPermission();
  if (permission !== "granted") return permission === "denied" ? "blocked" : null;
  if (!(await register())) return "failed";
  remember("notifications", "on");
  return "is_on";
}

/** It needs no connection: the server also forgets a device that the push service does not know. */
export async function turnOff() {
  remember("notifications", "off");
  const registration = await navigator.serviceWorker.getRegistration();
  const subscription = await registration?.pushManager.getSubscription();
  const told = ownerKeys().map((key) => call("unsubscribe", {}, { key }));
  await Promise.allSettled([subscription?.unsubscribe(), ...told]);
}

/** A push service can drop a subscription without a word, so each start registers it anew. */
export function keepSubscribed() {
  const renew = () => standing() === "on" && register().catch(console.warn);
  let spoken = language();
  new MutationObserver(() => {
    if (spoken !== language()) renew();
    spoken = language();
  }).observe(document.documentElement, { attributeFilter: ["lang"] });
  addEventListener("rekeyed", renew);
  addEventListener("online", renew);
  renew();
}

/** Whether the browser gave a subscription. If the server refuses it, that is thrown. */
async function register() {
  const { key: serverKey } = await call("notification_key");
  const late = new Promise((resolve) => setTimeout(resolve, WITHIN_MS));
  const given = await Promise.race([subscribed(serverKey).catch(console.warn), late]);
  if (!given) return false;
  const { endpoint, keys } = given;
  const page = new URL("./", location.href).href;
  const subscription = /** @type {any} */ ({ endpoint, ...keys, language: language(), page });
  // A game that began under an earlier key is still played under it.
  const [current, ...earlier] = ownerKeys().map((key) =>
    call("subscribe", { subscription }, { key }),
  );
  await Promise.all([current, Promise.allSettled(earlier)]);
  return true;
}

/** @param {string} serverKey in URL-safe Base64. A server with a new database has another */
async function subscribed(serverKey) {
  const { pushManager } = await navigator.serviceWorker.ready;
  const text = atob(serverKey.replaceAll("-", "+").replaceAll("_", "/"));
  const applicationServerKey = Uint8Array.from(text, (letter) => letter.charCodeAt(0));
  const old = await pushManager.getSubscription();
  const oldKey = new Uint8Array(old?.options.applicationServerKey ?? new ArrayBuffer(0));
  if (old && oldKey.join() !== applicationServerKey.join()) await old.unsubscribe();
  return (await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey })).toJSON();
}
