// The whole deck as buttons, for tapping in a hand.

import { RANKS, SUITS, cardName, rankLabel, suitIcon } from "./cards.js";
import { h } from "./dom.js";

const STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -RANKS.length, ArrowDown: RANKS.length };

export function cardPicker(onTap) {
  const deck = SUITS.flatMap((suit) => RANKS.map((rank) => rank + suit));
  const buttons = deck.map((card, index) =>
    h(
      "button",
      {
        type: "button",
        class: `suit-${card[1]}`,
        "aria-label": cardName(card),
        tabindex: index ? -1 : 0,
        onclick: () => onTap(card),
      },
      rankLabel(card),
      suitIcon(card),
    ),
  );

  // One stop for Tab, not 52: the arrow keys do the rest.
  function onkeydown(event) {
    if (!(event.key in STEPS)) return;
    event.preventDefault();
    const next = buttons.at((buttons.indexOf(event.target) + STEPS[event.key]) % buttons.length);
    for (const button of buttons) button.tabIndex = button === next ? 0 : -1;
    next.focus();
  }

  const legend = h("legend", { "aria-live": "polite" });
  const suits = SUITS.map((_, row) =>
    h("div", { class: "picker-suit" }, buttons.slice(row * RANKS.length, (row + 1) * RANKS.length)),
  );
  return {
    element: h("fieldset", { class: "picker", onkeydown }, legend, suits),
    show(name, taken) {
      const words = `Or tap in the cards for ${name}`;
      if (legend.textContent !== words) legend.textContent = words;
      deck.forEach((card, index) =>
        buttons[index].setAttribute("aria-pressed", taken.includes(card)),
      );
    },
  };
}
