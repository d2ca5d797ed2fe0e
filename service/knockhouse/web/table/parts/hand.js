// A hand laid out as the service analysed it: melds and deadwood, or a named poker hand.

import { cardFace } from "./cards.js";
import { h } from "./dom.js";
import { capital } from "./people.js";

export function groupedHand(cards, analysis, drawCard = cardFace) {
  const groups = groupsOf(cards, analysis).map(({ label, cards, made }) =>
    h(
      "div",
      { class: ["group", made && "made"], role: "group", "aria-label": label },
      h(
        "div",
        { class: "fan" },
        cards.map((card) => drawCard(card)),
      ),
      h("span", { class: "group-label", "aria-hidden": "true" }, label),
    ),
  );
  return h("div", { class: "groups" }, groups);
}

function groupsOf(cards, analysis) {
  if (!analysis) return [{ label: "Cards", cards }];
  if ("deadwood_points" in analysis) {
    const melds = (analysis.melds ?? []).map(({ kind, cards, added }) => ({
      label: capital(kind) + (added ? ` with ${added} laid off` : ""),
      cards,
      made: true,
    }));
    return [
      ...melds,
      { label: `Deadwood ${analysis.deadwood_points}`, cards: analysis.deadwood ?? [] },
    ];
  }
  const best = { label: analysis.text, cards: analysis.cards, made: true };
  const spare = cards.filter((card) => !analysis.cards.includes(card));
  return spare.length ? [best, { label: "Spare", cards: spare }] : [best];
}
