// The form for one round: who is here, the game, who knocked, and the hands.

import { confirmFirst } from "../parts/dialogs.js";
import { h } from "../parts/dom.js";
import { checkbox, field, input, select, variantPicker } from "../parts/forms.js";
import { houseRules } from "../parts/house-rules.js";
import { listOf } from "../parts/people.js";
import { CALCULATORS, needsUpcard } from "./calculators.js";
import { faultsOf } from "./faults.js";
import { handEntry } from "./hand-entry.js";
import { MOST_PLAYERS } from "./sheet.js";

const LONGEST_NAME = 58; // The service takes 64, and an equal name gains a number.

export function roundForm(sheet, entry, onsubmit) {
  const faults = [...faultsOf(sheet, entry, entry.checked), ...entry.refusals];
  const faultsAt = (at) => faults.filter(({ place }) => place === at).map(({ text }) => text);
  const number = sheet.index + 1;
  const title = sheet.isMending ? `Mend round ${number}` : `Score round ${number}`;
  return h(
    "form",
    { class: "panel", "data-key": `round-${sheet.index}`, onsubmit },
    h("h1", { tabindex: -1, "data-start": true }, title),
    players(sheet),
    variantPicker(sheet.variants, sheet.variant, ({ name }) => sheet.edit({ variant: name })),
    h("p", { class: "fault", role: "status", tabindex: -1 }, faultsAt("round").join(" ")),
    roundFields(sheet, faultsAt),
    sheet.names.map((_, player) => handEntry(player, sheet, entry, faultsAt(player))),
    houseRules(sheet.variant, sheet.round.rules, (rules) => sheet.edit({ rules })),
    h("div", { class: "actions", "data-key": "buttons" }, buttons(sheet, entry)),
  );
}

function players(sheet) {
  const { names, fewestPlayers } = sheet;
  const counts = Array.from({ length: MOST_PLAYERS + 1 }, (_, count) => [count, count]);
  const count = select(counts.slice(fewestPlayers), names.length, (n) =>
    sheet.setPlayers(Number(n)),
  );
  const nameField = (name, player) =>
    field(
      `Name ${player + 1}`,
      input({ maxlength: LONGEST_NAME, placeholder: name }, sheet.typedName(player), (typed) =>
        sheet.rename(player, typed),
      ),
    );
  return h(
    "details",
    { open: !sheet.rounds.length, "data-key": "players" },
    h("summary", {}, "At the table ", h("span", { class: "note" }, listOf(names))),
    h("div", { class: "fields" }, field("Players", count), names.map(nameField)),
  );
}

function roundFields(sheet, faultsAt) {
  const { round } = sheet;
  const calculator = CALCULATORS[sheet.variant.name];
  const set = (part) => (value) => sheet.edit({ [part]: value });
  const names = sheet.playing.map((player) => [player, sheet.names[player]]);
  const choice = (part, others) => select([...others, ...names], round[part], set(part));
  const text = (part, placeholder) =>
    input({ placeholder, maxlength: 200, autocapitalize: "off" }, round[part], set(part));

  function checked(label, part, control, help) {
    const faults = faultsAt(part);
    control.setAttribute("aria-invalid", String(faults.length > 0));
    const element = field(label, control, faults.join(" ") || help);
    element.dataset.key = part;
    return element;
  }

  const knockers = [
    ["", "Choose…"],
    ["nobody", "Nobody"],
  ];
  const meldsHelp = "Optional: as they were laid down, with commas between them.";
  return h(
    "div",
    { class: "fields round-fields", "data-key": "round" },
    checked("Knocker", "knocker", choice("knocker", knockers)),
    calculator.dealer && checked("Dealer", "dealer", choice("dealer", [["", "Last player"]])),
    needsUpcard(sheet) && checked("First upcard", "upcard", text("upcard", "5s")),
    calculator.layOffs &&
      round.knocker !== "nobody" &&
      checked("Knocker’s melds", "melds", text("melds", "7h 8h 9h, Qs Qd Qc"), meldsHelp),
    calculator.pat && checkbox("The knocker did not draw", round.pat, set("pat")),
  );
}

function buttons(sheet, entry) {
  const submit = (label) => h("button", { class: "button primary" }, label);
  if (!sheet.isMending) return submit("Score it");

  function cancel() {
    entry.reset();
    sheet.mend(null);
  }
  async function remove() {
    const question = `Remove round ${sheet.index + 1}?`;
    if (!(await confirmFirst(question, "It comes off everyone’s totals.", "remove it"))) return;
    entry.reset();
    sheet.removeRound();
  }
  return [
    submit("Score it again"),
    h("button", { class: "button", type: "button", onclick: cancel }, "Cancel"),
    h("button", { class: "link", type: "button", onclick: remove }, "Remove this round"),
  ];
}
