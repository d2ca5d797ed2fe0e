// For people with real cards: enter the hands and the knocker, and the service settles the round.

import { settle } from "../client/api.js";
import { cardPicker } from "../parts/card-picker.js";
import { h, render } from "../parts/dom.js";
import { field, form, select, variantPicker } from "../parts/forms.js";
import { handEntry } from "../parts/hand-entry.js";
import { houseRules } from "../parts/house-rules.js";
import { listOf } from "../parts/people.js";
import { settlementView, verdict } from "../parts/settlement.js";

// Each variant has a calculator, and these are the inputs in which they differ.
const CALCULATORS = {
  knock_poker: { path: "poker", drops: true, pat: true, example: "Kh Kd 4s 4c 10h" },
  knock_rummy: { path: "rummy", counts: true, example: "7h 8h 9h …, or a count" },
};

export function scoreScreen({ root, signal, variants }) {
  const [slot, result] = [h("div"), h("div")];
  let round;

  function choose(variant) {
    round = roundFields(variant, signal, () => result.replaceChildren());
    slot.replaceChildren(round.element);
    result.replaceChildren();
  }

  async function score() {
    const settlement = await round.settle();
    const names = settlement.winners.map((seat) => settlement.players[seat].name);
    const title = h(
      "h2",
      { tabindex: -1 },
      `${listOf(names)} ${names.length > 1 ? "share it" : "wins"}`,
    );
    const banner = h("header", { class: "banner" }, title, h("p", {}, verdict(settlement)));
    result.replaceChildren(h("section", { class: "showdown" }, banner, settlementView(settlement)));
    title.focus({ preventScroll: true });
    result.scrollIntoView();
  }

  const entry = form(
    { class: "panel" },
    score,
    h("h1", { tabindex: -1, "data-start": true }, "Score a round"),
    variantPicker(
      variants.filter(({ name }) => name in CALCULATORS),
      choose,
    ),
    slot,
    h("button", { class: "button primary" }, "Score it"),
  );
  render(root, h("div", { class: "page narrow stack" }, entry, result));
}

function roundFields(variant, signal, onEdit) {
  const calculator = CALCULATORS[variant.name];
  const size = select(variant.hand_sizes.map(({ players }) => [players, players]));
  const [knocker, dealer] = [select([]), select([])];
  const pat = h("input", { type: "checkbox" });
  const rules = houseRules(variant);
  const picker = cardPicker(tap);
  const hands = Array.from({ length: variant.max_seats }, (_, seat) =>
    handEntry(seat, calculator, signal, { onChange: refresh, onFocus: activate }),
  );
  const seated = () => hands.slice(0, size.value);
  const handSize = () => variant.hand_sizes[size.selectedIndex].card_count;
  let active = hands[0];

  function activate(hand) {
    active = hand;
    refresh();
  }

  function tap(card) {
    const hand = seated().find(({ cards }) => cards.includes(card)) ?? active;
    hand.toggle(card);
    const unfilled = seated().find((other) => other.needsCards(handSize()));
    activate(hand.needsCards(handSize()) ? hand : (unfilled ?? hand));
    onEdit();
  }

  function refresh() {
    if (!seated().includes(active)) active = hands[0];
    for (const hand of hands) hand.show(seated().includes(hand), hand === active, handSize());
    picker.show(
      active.name(),
      seated().flatMap(({ cards }) => cards),
    );
    const names = seated().map((hand, seat) => [seat, hand.name()]);
    refill(knocker, [["", "Nobody"], ...names]);
    refill(dealer, [["", "Last player"], ...names]);
  }

  async function settleRound() {
    const seatIn = ({ value }) => (value === "" ? null : Number(value));
    const body = {
      players: seated().map((hand) => hand.value()),
      knocker: seatIn(knocker),
      dealer: seatIn(dealer),
      knocker_drew: pat.checked ? false : undefined,
      rules: rules.value(),
    };
    try {
      return await settle(calculator.path, body, signal);
    } catch (problem) {
      for (const { pointer, detail } of problem.errors ?? []) {
        hands[pointer.match(/^\/players\/(\d)/)?.[1]]?.complain(detail);
      }
      throw problem;
    }
  }

  size.onchange = refresh;
  refresh();
  const element = h(
    "div",
    { class: "stack", oninput: onEdit },
    h(
      "div",
      { class: "fields" },
      field("Players", size),
      field("Knocker", knocker),
      field("Dealer", dealer),
    ),
    calculator.pat && h("label", { class: "inline" }, pat, "The knocker did not draw"),
    hands.map((hand) => hand.element),
    picker.element,
    rules.element,
  );
  return { element, settle: settleRound };
}

function refill(list, choices) {
  const { value } = list;
  list.replaceChildren(...select(choices).children);
  list.value = choices.some(([choice]) => String(choice) === value) ? value : "";
}
