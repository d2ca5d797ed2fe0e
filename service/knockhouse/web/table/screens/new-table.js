// The full form for a new game. Its choices all come from /v1/variants.

import { createGame, person } from "../client/api.js";
import { keepTicket } from "../client/tickets.js";
import { h, render } from "../parts/dom.js";
import { field, form, nameField, numberIn, select, variantPicker } from "../parts/forms.js";
import { houseRules } from "../parts/house-rules.js";
import { botNames, capital } from "../parts/people.js";

const CLOCKS = [
  ["", "No clock"],
  [15, "15 seconds"],
  [30, "30 seconds"],
  [60, "1 minute"],
  [300, "5 minutes"],
  [86400, "1 day"],
];

/** Creates a game with this browser as its host and first player, and goes to it. */
export async function openTable(body, signal) {
  const { game, seat_tokens, host_token, invite_code } = await createGame(body, signal);
  const seatToken = seat_tokens[0].token;
  keepTicket({ id: game.id, seatToken, hostToken: host_token, invite: invite_code });
  location.hash = `#/game/${game.id}`;
}

export function newTableScreen({ root, signal, variants }) {
  const name = nameField();
  const rounds = h("input", { type: "number", min: 1, max: 100, placeholder: 5 });
  const target = h("input", { type: "number", min: 1, placeholder: "None" });
  target.oninput = () => (rounds.placeholder = target.value ? 100 : 5);
  const clock = select(CLOCKS);
  const hints = h("input", { type: "checkbox", checked: true });
  const [seatsSlot, rulesSlot] = [h("div"), h("div")];
  let variant, seats, rules;

  function choose(chosen) {
    [variant, seats, rules] = [chosen, seatFields(chosen), houseRules(chosen)];
    seatsSlot.replaceChildren(seats.element);
    rulesSlot.replaceChildren(rules.element);
  }

  function create() {
    const names = botNames([name.value()]);
    const bots = seats.value().filter(Boolean);
    const body = {
      variant: variant.name,
      players: [person(name.value()), ...bots.map((bot, index) => ({ bot, name: names[index] }))],
      open_seats: seats.value().length - bots.length,
      rounds: numberIn(rounds),
      target: numberIn(target),
      turn_seconds: numberIn(clock),
      hints: hints.checked,
      rules: rules.value(),
    };
    return openTable(body, signal);
  }

  render(
    root,
    form(
      { class: "page narrow panel" },
      create,
      h("h1", { tabindex: -1, "data-start": true }, "New table"),
      variantPicker(variants, choose),
      name.element,
      seatsSlot,
      h(
        "div",
        { class: "fields" },
        field("Rounds", rounds),
        field("Or end at a total of", target),
        field("Time for a turn", clock),
      ),
      h("label", { class: "inline" }, hints, "Allow hints"),
      rulesSlot,
      h("button", { class: "button primary" }, "Open the table"),
    ),
  );
}

/** Its value has an entry for each other seat: a kind of bot, or "" for a friend. */
function seatFields({ hand_sizes, bots }) {
  const size = select(
    hand_sizes.map(({ players, card_count }) => [players, `${players} (${card_count} cards)`]),
  );
  const kinds = [["", "A friend, by link"], ...bots.map((bot) => [bot, `${capital(bot)} bot`])];
  const others = Array.from({ length: hand_sizes.at(-1).players - 1 }, () => select(kinds));
  const fields = others.map((kind, index) => field(`Seat ${index + 2}`, kind));
  size.onchange = () => fields.forEach((field, index) => (field.hidden = index + 1 >= size.value));
  size.onchange();
  return {
    element: h("div", { class: "fields" }, field("Players", size), fields),
    value: () => others.slice(0, size.value - 1).map((kind) => kind.value),
  };
}
