// What is left when a screen cannot go on, as when its game has expired.

import { h, render } from "../parts/dom.js";

export function messageScreen(root, error) {
  const retry = h("button", { class: "button", onclick: () => location.reload() }, "Try again");
  render(
    root,
    h(
      "section",
      { class: "page slim panel", "data-key": "message" },
      h("h1", { tabindex: -1, "data-start": true }, error.title ?? "Something went wrong"),
      h("p", {}, error.message),
      h(
        "div",
        { class: "actions" },
        h("a", { class: "button primary", href: "#/" }, "Back to the start"),
        error.code !== "game_not_found" && retry,
      ),
    ),
  );
}
