// A game from its waiting room to its end, for a player or a spectator.

import { dropTicket, keepTicket, ticketFor } from "../client/tickets.js";
import { cardName } from "../parts/cards.js";
import { showRules } from "../parts/dialogs.js";
import { h, render } from "../parts/dom.js";
import { announce, showProblem } from "../parts/notices.js";
import { runClocks } from "../play/clock.js";
import { fly } from "../play/flights.js";
import { Session } from "../play/session.js";
import { showdown } from "../play/showdown.js";
import { sidebar } from "../play/sidebar.js";
import { isYourTurn, table } from "../play/table.js";
import { waitingRoom } from "../play/waiting-room.js";

export async function gameScreen({ root, signal, variants }, id) {
  const ticket = ticketFor(id) ?? { id };
  if (ticket.seatToken) keepTicket(ticket);
  const session = new Session(ticket, variants, signal, draw);
  let wasYourTurn = false;

  function draw(events = []) {
    const { game } = session.scene;
    render(root, view(session));
    for (const event of events.filter(({ type }) => type !== "dealt"))
      announce(spoken(event, game));
    if (events.length) fly(root, events.at(-1));

    const yourTurn = isYourTurn(game);
    if (yourTurn && !wasYourTurn) announce("Your turn");
    wasYourTurn = yourTurn;
    document.title = `${yourTurn ? "Your turn · " : ""}${session.variant.title} · Knockhouse`;
  }

  runClocks(root, signal, (seconds) => wasYourTurn && announce(`${seconds} seconds left`));
  try {
    await session.follow();
  } catch (error) {
    if (["invalid_token", "game_not_found"].includes(error.code)) dropTicket(ticket);
    if (error.code !== "invalid_token") throw error;
    showProblem(new Error("You no longer have a seat at this table, so you are watching."));
    await gameScreen({ root, signal, variants }, id);
  }
}

function spoken(event, game) {
  const yourDraw = event.type === "drew" && event.seat === game.you?.seat;
  return yourDraw ? `You draw the ${cardName(event.card)}` : event.text;
}

function view(session) {
  const { scene, variant } = session;
  const { game } = scene;
  const waiting = game.status === "waiting";
  const stage = waiting ? waitingRoom : game.status === "playing" ? table : showdown;
  return h(
    "div",
    { class: ["game", game.status], "aria-busy": String(session.busy) },
    h(
      "header",
      { class: "game-bar" },
      h("h1", {}, variant.title),
      h("p", {}, progress(game), knockLimit(game.rules), !game.you && " · watching"),
      h("button", { class: "link", onclick: () => showRules(variant, game.rules) }, "Rules"),
      game.you && h("button", { class: "link", onclick: session.leave }, "Leave"),
    ),
    stage(scene, session),
    !waiting && sidebar(scene, session),
  );
}

function knockLimit({ knock_limit: limit = null }) {
  return limit !== null && h("span", { class: "wide-only" }, ` · knock at ${limit} or less`);
}

function progress({ round, rounds, target }) {
  if (target) return round ? `Round ${round}, to ${target}` : `To ${target}`;
  return round ? `Round ${round} of ${rounds}` : `${rounds} round${rounds > 1 ? "s" : ""}`;
}
