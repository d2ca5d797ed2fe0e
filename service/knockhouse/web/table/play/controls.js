// Your hand and your buttons. All that is enabled here comes from `you.legal_actions`.

import { cardFace, cardName, cardText } from "../parts/cards.js";
import { h } from "../parts/dom.js";
import { groupedHand } from "../parts/hand.js";

const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

export function hand({ game, moves }, { selected, select }) {
  const { seat, hand: cards, analysis, legal_actions: legal } = game.you;
  const drawn = moves[seat]?.type === "drew" && moves[seat].card;
  const playable = new Set(legal.map((action) => action.card));
  const knocks = knockingCards(legal);
  // The hand is one stop for Tab, and the arrow keys move within it.
  const tabStop = selected ?? (playable.has(drawn) ? drawn : cards.find((c) => playable.has(c)));

  const button = (card) => {
    const notes = [card === drawn && "just drawn", knocks.includes(card) && "lets you knock"];
    return h(
      "button",
      {
        class: ["held", card === drawn && "drawn", knocks.includes(card) && "knocks"],
        "data-key": card,
        "data-start": card === tabStop,
        "aria-label": [cardName(card), ...notes].filter(Boolean).join(", "),
        "aria-pressed": String(card === selected),
        tabindex: card === tabStop ? 0 : -1,
        disabled: !playable.has(card),
        onclick: () => select(card),
      },
      cardFace(card),
    );
  };
  const state = [
    legal.some((action) => action.card) && "choosing",
    game.seats[seat].dropped && "dead",
  ];
  return h(
    "section",
    { class: ["hand", ...state], "aria-label": "Your hand", onkeydown: moveWithArrows },
    groupedHand(cards, analysis, button),
  );
}

/** The cards to mark as allowing a knock: none if they all do, as that would tell you nothing. */
export function knockingCards(legal) {
  const cardsFor = (type) => legal.filter((a) => a.type === type && a.card).map((a) => a.card);
  return cardsFor("knock").length < cardsFor("discard").length ? cardsFor("knock") : [];
}

function moveWithArrows(event) {
  if (!(event.key in ARROWS)) return;
  event.preventDefault();
  const cards = [...event.currentTarget.querySelectorAll("button:enabled")];
  const next = cards.at((cards.indexOf(event.target) + ARROWS[event.key]) % cards.length);
  next.focus();
  next.click();
}

export function actionButtons({ game }, { selected, act }) {
  const legal = game.you.legal_actions;
  const button = (action, { type, source } = action) =>
    h(
      "button",
      {
        class: ["button", STYLES[type]],
        "data-key": `${type}-${source}`,
        "data-start": ["draw", "pass", "ready", "resume"].includes(type),
        disabled: !action,
        onclick: () => act(action),
      },
      h("span", {}, actionLabel(action ?? { type, card: null }, game)),
    );

  // There is a discard and a knock for each card, but they share two buttons.
  const withCard = legal.some((action) => action.card) ? ["discard", "knock"] : [];
  const chosen = (type) => legal.find((a) => a.type === type && a.card && a.card === selected);
  return [
    withCard.map((type) => button(chosen(type), { type })),
    legal.filter((action) => !action.card).map((action) => button(action)),
  ];
}

const STYLES = { draw: "primary", discard: "primary", ready: "primary", knock: "danger" };

export function actionLabel({ type, source, card }, game) {
  switch (type) {
    case "draw":
      return source === "stock" ? "Draw from stock" : ["Take ", cardText(game.discard_top)];
    case "discard":
      return card ? ["Discard ", cardText(card)] : "Discard";
    case "knock":
      if (card === undefined) return "Knock pat";
      return card ? ["Knock with ", cardText(card)] : "Knock";
    default:
      return { drop: "Drop", pass: "Pass", ready: "Next round", resume: "I’m back" }[type] ?? type;
  }
}
