// The key by which this page's server knows the player. Only pages of this origin can read it.

import { stored } from "./storage.js";

const WELL_FORMED = /^[!-~]{1,256}$/;

/** For a browser that may store nothing. */
let latest = "";

/** It is read each time, since another tab may have been given one. */
const entry = () => stored("localStorage", "identity", { key: latest });

/** @param {unknown} key */
const isKey = (key) => typeof key === "string" && WELL_FORMED.test(key);

export function ownKey() {
  const { key } = entry().value;
  return isKey(key) ? key : undefined;
}

/** @param {string} key From the server. */
export function keepKey(key) {
  if (!isKey(key)) return;
  latest = key;
  entry().update({ key });
}

/** Takes a key out of the address bar. Anybody can write a link, so a stored key always wins. */
export function takeKeyFromLink() {
  const fields = new URLSearchParams(location.hash.slice(1));
  if (!fields.has("key")) return;
  if (!ownKey()) keepKey(fields.get("key") ?? "");
  fields.delete("key");
  history.replaceState(null, "", `#${fields}`);
}
