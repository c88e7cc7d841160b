// Words and numbers as they are shown.

/** @type {(text: string) => string} */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(text: string) => string} */
export const asSentence = (text) => capitalised(text) + (/[.!?]$/.test(text) ? "" : ".");

/**
 * `first_light.map` or `RAIL_GUN` as a heading.
 * @type {(name: string) => string}
 */
export const asTitle = (name) =>
  capitalised(
    name
      .replace(/\.\w+$/, "")
      .replaceAll("_", " ")
      .toLowerCase(),
  );

/** @type {(seconds: number) => string} */
export const asClock = (seconds) =>
  `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
