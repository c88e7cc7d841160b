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

/** Takes a key out of the address bar. It is for a player who has come from another node. */
export function takeKeyFromLink() {
  const fields = new URLSearchParams(location.hash.slice(1));
  if (!fields.has("key")) return;
  const key = fields.get("key") ?? "";
  fields.delete("key");
  history.replaceState(null, "", `#${fields}`);
  if (isKey(key) && !ownKey() && cameFromAnotherNode()) keepKey(key);
}

/**
 * Whoever writes a link knows the key in it, and could later play as the visitor. A node says that
 * it is the referrer, but so can any site, and only the player knows where they were playing.
 */
function cameFromAnotherNode() {
  if (!document.referrer) return false;
  const { host, hostname } = new URL(document.referrer);
  const question = `Were you just joining a game at ${host}? Choose OK to stay the same player on this server, or Cancel if you came here by a link.`;
  return hostname === location.hostname || confirm(question);
}
