// What each button will do, and what the player is to do next.

import { cardText } from "../parts/cards.js";

/** An action whose `card` is null stands for a button that waits for a card to be picked. */
export function actionLabel({ type, source, card, take }, game) {
  switch (type) {
    case "draw":
      return source === "stock" ? "Draw from stock" : ["Take ", cardText(game.discard_top)];
    case "discard":
      return card ? ["Discard ", cardText(card)] : "Discard";
    case "swap":
      return card ? ["Swap ", cardText(card), " for ", cardText(take)] : "Swap";
    case "knock":
      if (card === undefined) return KNOCKS_WITH_NO_CARD[game.variant] ?? "Knock";
      return card ? ["Knock with ", cardText(card)] : "Knock";
    case "pass":
      return passLabel(game);
    default:
      return PLAIN_LABELS[type] ?? type;
  }
}

const KNOCKS_WITH_NO_CARD = { knock_poker: "Knock pat", gin_rummy: "Big gin" };
const PLAIN_LABELS = {
  drop: "Drop out",
  exchange: "Take the widow",
  ready: "Next round",
  resume: "I’m back",
};

function passLabel({ variant, widow, dealer, you }) {
  switch (variant) {
    case "knock_poker":
      return "Pass and stay in";
    case "knock_rummy":
      return "Pass and end the round";
    case "gin_rummy":
      return "Pass on the upcard";
    default:
      return !widow && dealer === you.seat ? "Pass and turn it up" : "Pass";
  }
}

/** `marked` are the cards that allow a knock, when only some do. */
export function instruction(game, marked, selected) {
  const allows = (type) => game.you.legal_actions.some((action) => action.type === type);
  if (game.turn.phase === "upcard") return "Take the upcard, or pass.";
  if (game.turn.phase === "trade") {
    if (!allows("swap")) return "The widow is face down.";
    return allows("pass") ? "Pick two cards to swap." : "You may not pass twice running.";
  }
  if (!allows("discard")) return "Choose a move.";
  if (game.knocker !== null) return "Pick a card to discard.";

  const limit = game.knock_limit ? `${game.knock_limit} deadwood or less` : "no deadwood";
  if (!allows("knock")) return `Pick a card to discard. A knock needs ${limit}.`;
  if (!marked.length) return "Pick a card to discard or knock with.";
  if (selected && !marked.includes(selected)) return `A knock needs ${limit}: pick a ★ card.`;
  return "Pick a card: ★ lets you knock.";
}

export const hostName = ({ seats, host_seat: seat }) =>
  seat === null ? "the host" : seats[seat].label;

export function watchingNote(game, { arriving }) {
  if (arriving) return "A bot is finishing this round for you. You play from the next one.";
  return `You are watching. To play, ask ${hostName(game)} for a link to a bot’s seat.`;
}
