// Where an invite link leads.

import { gameClient } from "../client/api.js";
import { keepTicket, ticketFor, ticketInTab } from "../client/tickets.js";
import { showRules } from "../parts/dialogs.js";
import { h, render } from "../parts/dom.js";
import { form, nameField } from "../parts/forms.js";
import { listOf } from "../parts/people.js";

export async function joinScreen({ root, signal, variants }, id, invite) {
  // `replace` takes the invite code out of the address bar and the history.
  const enter = () => location.replace(`#/game/${id}`);
  if (ticketInTab(id)) return enter();

  const client = gameClient(id, {}, signal);
  const { game } = await client.read();
  const variant = variants.find(({ name }) => name === game.variant);
  const name = nameField();
  const open = game.status === "waiting";
  const names = listOf(game.seats.map((seat) => seat.name)) || "nobody yet";

  async function join() {
    const { token } = await client.join(invite, name.value());
    keepTicket({ id, seatToken: token, invite });
    enter();
  }

  const rules = () => showRules(variant, game.rules);
  render(
    root,
    form(
      { class: "page slim panel" },
      join,
      h("p", { class: "eyebrow" }, open ? "You are invited" : "This game has started"),
      h("h1", { tabindex: -1, "data-start": true }, variant.title),
      h("p", {}, `At the table: ${names}.`),
      open && name.element,
      h(
        "div",
        { class: "actions" },
        open && h("button", { class: "button primary" }, "Take a seat"),
        h(
          "a",
          { class: "button", href: `#/game/${id}` },
          ticketFor(id) ? "Back to your seat" : "Watch",
        ),
        h("button", { class: "link", type: "button", onclick: rules }, "Rules"),
      ),
    ),
  );
}
