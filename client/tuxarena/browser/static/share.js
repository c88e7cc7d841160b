// The link to a room, and its QR code.

import { button, element, openDialog } from "./dom.js";

const THIS_MACHINE = /^(localhost|127\.[\d.]+|\[::1\])$/;
const ONLY_HERE = "Only this machine can use it. To let others in, serve with --host 0.0.0.0.";

/** @param {string} room */
export function openInvitation(room) {
  const query = `?${new URLSearchParams({ room })}`;
  const link = element("input", { readonly: true, "aria-label": "Link" });
  link.value = new URL(`#${query.slice(1)}`, location.href).href;
  link.onfocus = () => link.select();
  const warning = element("p", { class: "gold", hidden: true }, ONLY_HERE);
  // The address in this page's bar may be one that only this machine knows.
  fetch(`link${query}`)
    .then((response) => response.json())
    .then(({ url }) => {
      link.value = url;
      warning.hidden = !THIS_MACHINE.test(new URL(url).hostname);
    })
    .catch(() => {});
  const copy = button("Copy", () => {
    link.select();
    // A page on a home network is no secure context, and so has no `navigator.clipboard`.
    if (document.execCommand("copy")) copy.textContent = "Copied";
  });
  openDialog(
    "Invite others",
    element("img", { class: "qr", src: `qr.svg${query}`, alt: "A QR code of the link" }),
    element("div", { class: "row" }, link, copy),
    warning,
  );
}
