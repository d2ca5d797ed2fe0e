// One player's line when scoring a round. The service reads what is typed, in any spelling.

import { readCards } from "../client/api.js";
import { cardFace, cardLabel } from "./cards.js";
import { h } from "./dom.js";
import { field } from "./forms.js";

const TYPING_PAUSE_MS = 350;

export function handEntry(seat, { drops, counts, example }, signal, { onChange, onFocus }) {
  const fallback = `Player ${"ABCDEF"[seat]}`; // A number would run into the amounts in payments.
  const name = h("input", { maxlength: 64, placeholder: fallback, oninput: onChange });
  const fault = h("p", { class: "fault", id: `fault-${seat}`, role: "status" });
  const text = h("input", {
    placeholder: example,
    autocapitalize: "off",
    spellcheck: "false",
    "aria-describedby": fault.id,
  });
  const dropped = h("input", { type: "checkbox", onchange: onChange });
  const preview = h("div", { class: "fan" });
  const isCount = () => counts && /^\d+$/.test(text.value.trim());
  let timer;

  text.oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(read, TYPING_PAUSE_MS);
  };

  async function read() {
    const typed = text.value;
    const blank = { cards: [], problems: [] };
    // This is only a preview. If it fails, scoring the round will say why.
    const reading =
      !typed.trim() || isCount() ? blank : await readCards(typed, signal).catch(() => blank);
    if (typed !== text.value) return;
    entry.cards = reading.cards;
    entry.complain(reading.problems.map(({ detail }) => detail).join(" "));
    onChange();
  }

  const entry = {
    cards: [],
    element: h(
      "fieldset",
      { class: "hand-entry", "aria-label": fallback },
      field("Name", name),
      field("Cards", text),
      preview,
      drops && h("label", { class: "inline" }, dropped, "Dropped"),
      fault,
    ),
    name: () => name.value.trim() || fallback,
    needsCards: (size) => !dropped.checked && !isCount() && entry.cards.length < size,

    value() {
      if (dropped.checked) return { name: entry.name(), dropped: true };
      if (isCount()) return { name: entry.name(), deadwood_points: Number(text.value) };
      return { name: entry.name(), cards: text.value.trim() || [] };
    },

    toggle(card) {
      if (entry.cards.includes(card)) {
        entry.cards = entry.cards.filter((held) => held !== card);
        text.value = entry.cards.map(cardLabel).join(" ");
      } else {
        entry.cards = [...entry.cards, card];
        text.value = `${isCount() ? "" : text.value} ${cardLabel(card)}`.trim();
      }
      entry.complain("");
    },

    complain(detail) {
      fault.textContent = detail;
      text.setAttribute("aria-invalid", String(Boolean(detail)));
    },

    show(seated, active, size) {
      entry.element.hidden = !seated;
      entry.element.classList.toggle("active", active);
      text.disabled = dropped.checked;
      const gaps = entry.needsCards(size) ? size - entry.cards.length : 0;
      preview.replaceChildren(
        ...(dropped.checked ? [] : entry.cards.map(cardFace)),
        ...Array.from({ length: gaps }, () => h("span", { class: "card gap" })),
      );
    },
  };
  for (const type of ["focusin", "click"])
    entry.element.addEventListener(type, () => onFocus(entry));
  return entry;
}
