// The service's advice for this turn: the best few actions, and their odds.

import { openDialog } from "../parts/dialogs.js";
import { h } from "../parts/dom.js";
import { signed } from "../parts/people.js";
import { actionLabel } from "./controls.js";

const SHOWN = 3;

/** Resolves to true if the player wants the best action played. */
export function showAdvice({ actions }, game) {
  const rows = actions.slice(0, SHOWN).map((advised) => row(advised, game));
  const note = "The figures on the right estimate your net for the round, against expert play.";
  const content = [h("ol", { class: "advice" }, rows), h("p", { class: "note" }, note)];
  return openDialog("Hint", content, "Play the first");
}

function percent(chance) {
  if (chance > 0 && chance < 0.01) return "Under 1%";
  return chance > 0.99 && chance < 1 ? "Over 99%" : `${Math.round(chance * 100)}%`;
}

function row({ action, reason, exact, estimated }, game) {
  const wins = estimated.win_chance !== null;
  const chance = wins ? estimated.win_chance : exact.improve_chance;
  const odds = `${percent(chance)} to ${wins ? "win" : "improve"}`;
  return h(
    "li",
    {},
    h("strong", {}, actionLabel(action, game)),
    h("span", { class: "odds" }, chance !== null && odds),
    h("strong", {}, signed(Number(estimated.payout.toFixed(1)))),
    h("p", { class: "note" }, reason),
  );
}
