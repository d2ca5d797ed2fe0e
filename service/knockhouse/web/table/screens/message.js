// What is left when a screen cannot go on, as when its game has expired.

import { h, render } from "../parts/dom.js";
import { explain } from "../parts/refusals.js";

export function messageScreen(root, error) {
  const { title, advice } = explain(error);
  const retry = h("button", { class: "button", onclick: () => location.reload() }, "Try again");
  show(root, title, advice, error.code !== "game_not_found" && retry);
}

export const brokenLinkScreen = ({ root }) =>
  show(
    root,
    "This link is incomplete",
    "Part of it is missing. Copy all of it, or ask for it again.",
  );

function show(root, title, advice, retry) {
  render(
    root,
    h(
      "section",
      { class: "page slim panel", "data-key": "message" },
      h("h1", { tabindex: -1, "data-start": true }, title),
      h("p", {}, advice),
      h(
        "div",
        { class: "actions" },
        h("a", { class: "button primary", href: "#/" }, "Back to the start"),
        retry,
      ),
    ),
  );
}
