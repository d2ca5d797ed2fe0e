// Who has each seat once the game has started: changing device, standing in a bot, and coming back.

import { closeDialogs, confirmFirst, openDialog } from "../parts/dialogs.js";
import { h } from "../parts/dom.js";
import { avatar, tag } from "../parts/people.js";
import { linkTo, showLink } from "../parts/share-link.js";
import { hostName } from "./wording.js";

export async function showSeats(session) {
  const { game } = session.scene;
  let chosen = null;

  function button(seat) {
    const [label, deed] = choiceFor(seat, session) ?? [];
    const onclick = () => {
      chosen = () => deed(session, seat);
      closeDialogs();
    };
    const name = `${label}: ${seat.label}`;
    return (
      label && h("button", { class: "link", type: "button", "aria-label": name, onclick }, label)
    );
  }

  const row = (seat) =>
    h(
      "li",
      {},
      avatar(seat),
      h("bdi", { class: "name" }, seat.label),
      seat.seat === game.host_seat && tag("Host"),
      seat.bot && tag(seat.arriving ? "Coming back" : "Bot"),
      seat.away && tag("Away"),
      button(seat),
    );
  const note = session.isHost
    ? "If someone has gone, a bot can play for them until you invite them back."
    : `If someone has gone, ${hostName(game)} can hand their seat to a bot.`;
  await openDialog("Seats", [
    h("ul", { class: "roster" }, game.seats.map(row)),
    h("p", { class: "note" }, note),
  ]);
  await chosen?.();
}

function choiceFor(seat, { scene, isHost }) {
  if (seat.seat === scene.game.you.seat) return ["Change device", moveSeat];
  if (!isHost) return null;
  return seat.bot ? ["Invite to this seat", inviteBack] : ["Hand to a bot", handToBot];
}

export async function moveSeat(session) {
  const { id, you, status } = session.scene.game;
  const invitation = await session.send(() => session.client.moveSeat(you.seat));
  if (!invitation) return;
  const invite = status === "waiting" && session.ticket.invite;
  await showLink(
    "Move to another device",
    "Scan this or open the link there. Keep it private: whoever uses it gets your seat and " +
      "your cards. It works once, within an hour.",
    "Private link",
    linkTo("seat", id, invitation.invite_code, invite),
  );
}

async function inviteBack(session, seat) {
  const invitation = await session.send(() => session.client.inviteBack(seat.seat));
  if (!invitation) return;
  await showLink(
    `Invite someone to play as ${seat.label}`,
    "Send this to them alone. The bot finishes any round in play, and then they take over. " +
      "It works once, within an hour.",
    "Private link",
    linkTo("seat", session.ticket.id, invitation.invite_code),
  );
}

async function handToBot(session, seat) {
  const question = `Hand ${seat.label}’s seat to a bot?`;
  const effect = "The bot plays on with their cards and total. You can invite them back.";
  if (await confirmFirst(question, effect, "hand it over")) await session.remove(seat);
}
