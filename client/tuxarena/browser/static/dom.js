// Building the page. Strings become text nodes and never markup, so users' text stays text.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * Makes an element. An attribute such as `onclick` adds a listener, and one that is false or
 * undefined is left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} [attributes]
 * @param {Child[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.addEventListener(name.slice(2), value);
    else if (value === true) made.setAttribute(name, "");
    else if (value !== false && value !== undefined) made.setAttribute(name, String(value));
  }
  fill(made, ...children);
  return made;
}

/** @type {(parent: Element, ...children: Child[]) => void} */
export const fill = (parent, ...children) =>
  parent.replaceChildren(...children.flatMap((child) => child || []));

/** @type {(label: Child, onclick: () => unknown, attributes?: Parameters<typeof element>[1]) => HTMLButtonElement} */
export const button = (label, onclick, attributes = {}) =>
  element("button", { type: "button", onclick, ...attributes }, label);

/**
 * Cheap enough for every frame.
 * @type {(node: Node, text: string) => void}
 */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** @type {WeakMap<Element, string>} */
const shownData = new WeakMap();

/**
 * Fills an element anew only if the data differs from the last time. Cheap enough for every frame.
 * @type {<T>(parent: Element, data: T, build: (data: T) => Child[]) => void}
 */
export function render(parent, data, build) {
  const key = JSON.stringify(data);
  if (shownData.get(parent) === key) return;
  shownData.set(parent, key);
  fill(parent, ...build(data));
}

/**
 * A picture of the digest, as an element that CSS can size.
 * @param {ImageBitmap} picture
 */
export function pictureElement(picture) {
  const { width, height } = picture;
  const canvas = element("canvas", { class: "picture", width, height, "aria-hidden": "true" });
  canvas.getContext("2d")?.drawImage(picture, 0, 0);
  return canvas;
}

/**
 * Opens a dialog, which keeps the keys until Escape, its button or a click outside it closes it.
 * @type {(title: string, ...children: Child[]) => HTMLDialogElement}
 */
export function openDialog(title, ...children) {
  const close = button("×", () => dialog.close(), { class: "close", "aria-label": "Close" });
  const body = element("div", { class: "body" }, element("h2", {}, title), ...children, close);
  const dialog = element("dialog", { "aria-label": title }, body);
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
  closeDialog();
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** @type {() => HTMLDialogElement | null} */
export const currentDialog = () => document.querySelector("dialog[open]");

export const closeDialog = () => currentDialog()?.close();

/** @type {Map<string, Promise<unknown>>} */
const stylesheets = new Map();

/** @type {(url: URL, attributes?: Record<string, string>) => Promise<unknown>} */
export function loadStylesheet({ href }, attributes = {}) {
  const loading =
    stylesheets.get(href) ??
    new Promise((onload, onerror) =>
      document.head.append(
        element("link", { rel: "stylesheet", href, onload, onerror, ...attributes }),
      ),
    );
  stylesheets.set(href, loading);
  return loading;
}
