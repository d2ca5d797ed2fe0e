// For people with real cards: an evening's rounds, settled one by one and added up.

import { settle } from "../client/api.js";
import { h, render } from "../parts/dom.js";
import { once } from "../parts/forms.js";
import { clearProblem } from "../parts/notices.js";
import { listOf } from "../parts/people.js";
import { settlementView, verdict } from "../parts/settlement.js";
import { CALCULATORS, requestFor } from "../score/calculators.js";
import { Entry } from "../score/entry.js";
import { faultsOf, refusalFaults } from "../score/faults.js";
import { roundForm } from "../score/round-form.js";
import { Sheet } from "../score/sheet.js";
import { SettleUp } from "../score/settle-up.js";
import { totals } from "../score/totals.js";

export function scoreScreen({ root, signal, variants }) {
  const games = variants.filter(({ name }) => name in CALCULATORS);
  const sheet = new Sheet(games, onEdit);
  const entry = new Entry(sheet, signal, draw);
  const settleUp = new SettleUp(sheet, signal, draw);
  // The round just scored. It takes the form's place, so that it is never beside other hands.
  let result = null;
  let edits = 0;

  function onEdit() {
    edits++;
    entry.forgetRefusals();
    clearProblem();
    draw();
  }

  function draw() {
    if (signal.aborted) return;
    const main = result ? resultView(result, open) : roundForm(sheet, entry, score);
    const side = sheet.rounds.length > 0 && totals(sheet, settleUp, open);
    render(root, h("div", { class: ["page score-sheet", side && "with-totals"] }, main, side));
    entry.readSoon();
    settleUp.refresh();
  }

  /** Shows the form: for the round at `index`, or with null for the next one. */
  function open(index) {
    result = null;
    entry.reset();
    sheet.mend(index);
    reveal("h1");
  }

  function reveal(selector) {
    const target = root.querySelector(selector);
    target.focus({ preventScroll: true });
    const whole = target.closest(".hand-entry, .banner, .field") ?? target;
    whole.scrollIntoView({ block: "nearest" });
  }

  function showFaults(refusals) {
    entry.checked = true;
    entry.refusals = refusals;
    draw();
    reveal('[aria-invalid="true"], .fault:not(:empty)');
  }

  const score = once(async () => {
    const asked = edits;
    await entry.readAll();
    if (edits !== asked) return;
    if (faultsOf(sheet, entry, true).length) return showFaults([]);
    try {
      const path = CALCULATORS[sheet.variant.name].path;
      const settlement = await settle(path, requestFor(sheet, entry), signal);
      // The answer is for the hands as they were, so it is dropped if they have changed.
      if (edits !== asked) return;
      result = { settlement, index: sheet.index };
      sheet.record(settlement);
      reveal(".showdown h2");
    } catch (problem) {
      const refusals = refusalFaults(problem, sheet);
      if (!refusals.length) throw problem;
      if (edits === asked) showFaults(refusals);
    }
  });

  // Another tab has written to the sheet, and this one must not undo that.
  addEventListener("storage", ({ key }) => key?.endsWith(":sheet") && reload(), { signal });
  function reload() {
    result = null;
    sheet.load();
    onEdit();
  }

  draw();
}

function resultView({ settlement, index }, open) {
  const names = settlement.winners.map((seat) => settlement.players[seat].name);
  const headline = names.length > 1 ? `${listOf(names)} share it` : `${names[0] ?? "Nobody"} wins`;
  return h(
    "section",
    { class: "showdown" },
    h(
      "header",
      { class: "banner" },
      h("p", { class: "eyebrow" }, `Round ${index + 1}`),
      h("h2", { tabindex: -1 }, headline),
      h("p", {}, verdict(settlement)),
      skipsLayOffs(settlement) &&
        h("p", {}, "Lay-offs were not counted: they need the knocker’s cards or melds."),
      h(
        "div",
        { class: "actions" },
        h("button", { class: "button primary", onclick: () => open(null) }, "Next round"),
        h("button", { class: "button", onclick: () => open(index) }, "Mend it"),
      ),
    ),
    settlement.ending !== "dead" && settlementView(settlement),
  );
}

function skipsLayOffs({ ending, knocker, players }) {
  if (!["knock", "undercut"].includes(ending)) return false;
  const defender = players[1 - knocker];
  return defender.cards !== null && defender.laid_off === null;
}
