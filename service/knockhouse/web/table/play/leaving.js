// Giving up a seat. The token is kept until the server has agreed, so that no seat is left behind.

import { dropTicket, isVoid } from "../client/tickets.js";
import { confirmFirst } from "../parts/dialogs.js";
import { h } from "../parts/dom.js";
import { showProblem } from "../parts/notices.js";

export function leaveButton(session) {
  const words = wordsFor(session);
  const attributes = {
    class: "link",
    "data-key": "leave",
    disabled: session.leaving,
    onclick: () => leave(session, words),
  };
  return h("button", attributes, session.leaving ? "Leaving…" : words.label);
}

const isAlone = ({ seats, you }) => seats.every(({ seat, bot }) => bot || seat === you?.seat);
const closes = (game, ticket) => game.status === "waiting" && isAlone(game) && ticket.hostToken;

function wordsFor({ scene: { game }, ticket }) {
  if (closes(game, ticket)) {
    const effect = "Nobody else is here. The invite link will stop working.";
    return { label: "Close table", question: "Close this table?", effect, deed: "close it" };
  }
  if (isAlone(game) && ["playing", "round_over"].includes(game.status)) {
    const effect = "You are the last person here, so the game ends with no winner.";
    return { label: "End game", question: "End this game?", effect, deed: "end it" };
  }
  const effects = {
    waiting: "Your seat opens for someone else.",
    finished: "You will not be in a rematch.",
  };
  const seat = effects[game.status] ?? "A bot takes your seat. The host can invite you back.";
  const passesOn = game.you?.seat === game.host_seat && !isAlone(game);
  const effect = passesOn ? `${seat} The next player becomes the host.` : seat;
  return { label: "Leave", question: "Leave this table?", effect, deed: "leave" };
}

async function leave(session, { question, effect, deed }) {
  if (!(await confirmFirst(question, effect, deed))) return;
  session.setLeaving(true);
  try {
    await giveUpSeat(session);
  } catch (problem) {
    // A void ticket means that the seat has gone already.
    if (!isVoid(problem)) {
      session.setLeaving(false);
      return showProblem(problem);
    }
  }
  dropTicket(session.ticket);
  location.assign("#/");
}

async function giveUpSeat({ client, ticket }) {
  for (;;) {
    const { game } = await client.read();
    if (closes(game, ticket)) return client.close();
    try {
      const version = game.status === "waiting" && game.version;
      return await client.leave(game.you?.seat ?? ticket.seat, version);
    } catch (problem) {
      if (problem.code !== "stale_version") throw problem;
    }
  }
}
