// The whole deck as buttons, for tapping in a hand.

import { cardName, RANKS, rankLabel, SUITS, suitIcon } from "../parts/cards.js";
import { h } from "../parts/dom.js";

const DECK = SUITS.flatMap((suit) => RANKS.map((rank) => rank + suit));
const STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -RANKS.length, ArrowDown: RANKS.length };

/** `held` are this hand's cards, and `taken` the other hands'. */
export function cardPicker(name, held, taken, onTap) {
  const focused = document.activeElement.dataset.pick ?? DECK[0];
  const button = (card) =>
    h(
      "button",
      {
        type: "button",
        class: [`suit-${card[1]}`, taken.includes(card) && !held.includes(card) && "taken"],
        "aria-label": cardName(card),
        "aria-pressed": String(held.includes(card)),
        "data-pick": card,
        tabindex: card === focused ? 0 : -1,
        onclick: () => onTap(card),
      },
      rankLabel(card),
      suitIcon(card),
    );
  const row = (suit) =>
    h("div", { class: "picker-suit" }, DECK.filter((card) => card[1] === suit).map(button));
  return h(
    "fieldset",
    { class: "picker", onkeydown: moveWithArrows },
    h("legend", {}, "Or tap in the cards for ", h("bdi", {}, name)),
    SUITS.map(row),
  );
}

// One stop for Tab, not 52: the arrow keys do the rest.
function moveWithArrows(event) {
  if (!(event.key in STEPS)) return;
  event.preventDefault();
  const buttons = [...event.currentTarget.querySelectorAll("button")];
  const next = buttons.at((buttons.indexOf(event.target) + STEPS[event.key]) % buttons.length);
  for (const button of buttons) button.tabIndex = button === next ? 0 : -1;
  next.focus();
}
