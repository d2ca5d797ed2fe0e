// The evening so far: a line for each round, the totals, and who pays whom.

import { confirmFirst } from "../parts/dialogs.js";
import { h } from "../parts/dom.js";
import { once } from "../parts/forms.js";
import { plural, signed } from "../parts/people.js";
import { chart } from "./chart.js";
import { downloadCsv } from "./csv.js";
import { finalTotals, measureOf, runningTotals } from "./standings.js";

/** `open(index)` shows a round's form, or with null the next round's. */
export function totals(sheet, settleUp, open) {
  const measure = measureOf(sheet);
  async function startAfresh() {
    const effect = `This clears ${plural(sheet.rounds.length, "round")}. The names and rules stay.`;
    if (!(await confirmFirst("Start a new evening?", effect, "clear the sheet"))) return;
    sheet.startAfresh();
    open(null);
  }
  return h(
    "aside",
    { class: "panel totals", "aria-label": "The evening so far" },
    h("h2", {}, "The evening so far"),
    chart(sheet.names, runningTotals(sheet, measure.part)),
    h("div", { class: "rounds" }, roundsTable(sheet, measure, open)),
    h("p", { class: "note" }, `${measure.goal} Tap a round’s number to mend or remove it.`),
    h("section", { class: "settle-up" }, h("h3", {}, "To settle up"), payments(settleUp)),
    h(
      "div",
      { class: "actions" },
      h("button", { class: "button", onclick: () => downloadCsv(sheet) }, "Export as CSV"),
      h("button", { class: "link", onclick: startAfresh }, "New evening"),
    ),
  );
}

function roundsTable(sheet, { part }, open) {
  const running = runningTotals(sheet, part);
  const written = part === "nets" ? signed : String;
  const isMixed = new Set(sheet.rounds.map(({ variant }) => variant)).size > 1;

  function row(round, index) {
    const cell = (total, player) => {
      const amount = round.result[part][player] ?? null;
      return h("td", {}, written(total), h("small", {}, amount === null ? "out" : signed(amount)));
    };
    const mend = {
      class: "link",
      "aria-label": `Mend round ${index + 1}`,
      onclick: () => open(index),
    };
    const game = isMixed && h("small", {}, sheet.variantOf(round).title);
    return h(
      "tr",
      { class: sheet.isMending && sheet.index === index && "open" },
      h("th", { scope: "row" }, h("button", mend, index + 1), game),
      running[index + 1].map(cell),
    );
  }

  const heading = (name, player) =>
    h("th", { scope: "col", class: `line-${player}`, title: name }, h("bdi", {}, name));
  const sum = (label, amounts) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, label),
      amounts.map((amount) => h("td", {}, amount)),
    );
  return h(
    "table",
    { "aria-label": "Running totals" },
    h("thead", {}, h("tr", {}, h("th", { scope: "col" }, "Round"), sheet.names.map(heading))),
    h("tbody", {}, sheet.rounds.map(row)),
    h(
      "tfoot",
      {},
      part === "scores" && sum("Score", running.at(-1)),
      sum("Net", finalTotals(sheet, "nets").map(signed)),
    ),
  );
}

function payments(settleUp) {
  const lines = settleUp.payments;
  if (!lines) {
    return h("button", { class: "link", onclick: once(() => settleUp.ask()) }, "Work it out");
  }
  if (!lines.length) return h("p", {}, "Everyone is even.");
  return h(
    "ul",
    {},
    lines.map((line) => h("li", {}, line)),
  );
}
