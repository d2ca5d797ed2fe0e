// A link to hand to someone, or to another device: as text to copy, and as a QR code.

import { qrCode } from "../client/api.js";
import { openDialog } from "./dialogs.js";
import { h } from "./dom.js";

const THIS_COMPUTER = /^(localhost|.+\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

export const linkTo = (...parts) =>
  `${location.origin}${location.pathname}#/${parts.filter(Boolean).join("/")}`;

export function linkField(label, url) {
  return [
    h(
      "div",
      { class: "invite" },
      h("label", { class: "field" }, label, h("input", { readonly: true, value: url })),
      h(
        "button",
        { class: "button primary", type: "button", "aria-live": "polite", onclick: copy },
        "Copy",
      ),
    ),
    THIS_COMPUTER.test(location.hostname) && localWarning(),
  ];
}

/** Resolves when the dialog is closed. */
export function showLink(title, explanation, label, url) {
  const picture = h("img", { class: "qr-code", alt: "The link as a QR code" });
  qrCode(url).then(
    (image) => picture.setAttribute("src", image),
    () => picture.remove(), // The link beside it still works.
  );
  return openDialog(title, [h("p", {}, explanation), picture, linkField(label, url)]);
}

async function copy({ currentTarget: button }) {
  const input = button.parentElement.querySelector("input");
  input.select();
  try {
    await navigator.clipboard.writeText(input.value);
    button.textContent = "Copied";
  } catch {
    // Pages on plain HTTP have no `navigator.clipboard`.
    button.textContent = document.execCommand("copy") ? "Copied" : "Copy it by hand";
  }
}

function localWarning() {
  return h(
    "p",
    { class: "warning" },
    h("strong", {}, "This link works only on this computer. "),
    "For other devices, start the server with ",
    h("code", {}, "--host 0.0.0.0"),
    `, and put this computer’s network address in the link in place of ${location.hostname}.`,
  );
}
