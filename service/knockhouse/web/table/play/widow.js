// Whiskey Poker's spare hand, which lies in the middle of the felt in place of the piles.

import { cardBack, cardFace, cardName } from "../parts/cards.js";
import { h } from "../parts/dom.js";
import { moveWithArrows } from "./controls.js";

const SIZE = 5;

export const hasWidow = (game) => game.variant === "whiskey_poker";

export function widow({ game }, { wanted, want }) {
  const offered = game.you?.legal_actions.some(({ take }) => take);
  const button = (card, index) =>
    h(
      "button",
      {
        class: "offered",
        "data-key": `widow-${card}`,
        "aria-label": `${cardName(card)}, in the widow`,
        "aria-pressed": String(card === wanted),
        tabindex: (wanted ? card === wanted : index === 0) ? 0 : -1,
        disabled: !offered,
        onclick: () => want(card),
      },
      cardFace(card),
    );
  const label = game.widow ? "Widow" : "Widow, face down";
  return h(
    "section",
    { class: "widow", "aria-label": label, onkeydown: moveWithArrows },
    h("div", {}, game.widow?.map(button) ?? Array.from({ length: SIZE }, cardBack)),
    h("span", { class: "pile-label", "aria-hidden": "true" }, label),
  );
}
