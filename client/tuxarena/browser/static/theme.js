// The colours of everything that is not the world, for a canvas. They are set in style.css.

const style = getComputedStyle(document.documentElement);

/** @type {(name: string) => string} */
const variable = (name) => style.getPropertyValue(`--${name}`).trim();

export const theme = {
  night: variable("night"),
  ink: variable("ink"),
  ice: variable("ice"),
  gold: variable("gold"),
  green: variable("green"),
  red: variable("red"),
  font: variable("font"),
};
