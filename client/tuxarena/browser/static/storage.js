// What the browser remembers. Where it may not store anything, it remembers nothing.

/**
 * @template {object} T
 * @param {"localStorage" | "sessionStorage"} store
 * @param {string} name
 * @param {T} defaults
 */
export function stored(store, name, defaults) {
  const key = `tuxarena.${name}`;
  const value = { ...defaults };
  try {
    Object.assign(value, JSON.parse(window[store].getItem(key) ?? "{}"));
  } catch {}
  return {
    value,
    /** @param {Partial<T>} changes */
    update(changes) {
      Object.assign(value, changes);
      try {
        window[store].setItem(key, JSON.stringify(value));
      } catch {}
    },
  };
}

export const settings = stored("localStorage", "settings", {
  name: "",
  character: "",
  volume: 70,
  muted: false,
  minimap: true,
});
