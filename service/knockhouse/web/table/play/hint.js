// The service's advice for this turn: the best few actions, and their odds.

import { openDialog } from "../parts/dialogs.js";
import { h } from "../parts/dom.js";
import { signed } from "../parts/people.js";
import { actionLabel } from "./wording.js";

const SHOWN = 3;

/** Resolves to true if the player wants the best action played. */
export function showAdvice({ actions }, game) {
  const rows = actions.slice(0, SHOWN).map((advised) => row(advised, game));
  const note = "The figures on the right estimate your net for the round, against expert play.";
  const content = [h("ol", { class: "advice" }, rows), h("p", { class: "note" }, note)];
  return openDialog("Hint", content, "Play the first");
}

// The reason holds the chance, so that it is rounded once, and by the service.
function row({ action, reason, estimated }, game) {
  return h(
    "li",
    {},
    h("strong", {}, actionLabel(action, game)),
    h("strong", {}, signed(estimated.payout)),
    h("p", { class: "note" }, reason),
  );
}
