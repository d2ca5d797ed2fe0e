// Before the start: who has come, and the link that brings the rest.

import { h } from "../parts/dom.js";
import { avatar, friendlyBot, tag } from "../parts/people.js";

export function waitingRoom({ game }, session) {
  const { isHost, invite, variant } = session;
  const taken = (seat) =>
    h(
      "li",
      {},
      avatar(seat),
      h("bdi", { class: "name" }, seat.name),
      seat.bot && tag(`${seat.bot} bot`),
      seat.seat === game.you?.seat ? tag("You", "gold") : isHost && removeButton(seat, session),
    );
  const open = () => h("li", { class: "open" }, h("span", { class: "avatar" }), "Open seat");
  const tooFew = game.seats.length < variant.min_seats;
  const addBot = () => session.addBot(friendlyBot(variant));
  return h(
    "section",
    { class: "panel waiting-room", "data-key": "waiting" },
    h("h2", { tabindex: -1, "data-start": true }, "Waiting for players"),
    h("p", { class: "note" }, "The cards are dealt as soon as every seat is taken."),
    invite && inviteLink(`${location.origin}${location.pathname}#/join/${game.id}/${invite}`),
    h(
      "ul",
      { class: "roster" },
      game.seats.map(taken),
      Array.from({ length: game.open_seats }, open),
    ),
    isHost &&
      h(
        "div",
        { class: "actions" },
        h("button", { class: "button", onclick: addBot }, "Add a bot"),
        h("button", { class: "button", disabled: tooFew, onclick: session.start }, "Start now"),
      ),
  );
}

function removeButton(seat, { remove }) {
  const label = `Remove ${seat.name}`;
  return h("button", { class: "link", "aria-label": label, onclick: () => remove(seat) }, "Remove");
}

function inviteLink(url) {
  async function copy({ currentTarget: button }) {
    button.parentElement.querySelector("input").select();
    try {
      await navigator.clipboard.writeText(url);
      button.textContent = "Copied";
    } catch {
      // Pages on plain HTTP have no `navigator.clipboard`.
      button.textContent = document.execCommand("copy") ? "Copied" : "Copy it by hand";
    }
  }
  return h(
    "div",
    { class: "invite" },
    h("label", { class: "field" }, "Invite link", h("input", { readonly: true, value: url })),
    h("button", { class: "button primary", "aria-live": "polite", onclick: copy }, "Copy"),
  );
}
