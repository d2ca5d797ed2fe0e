// Form controls that several screens share.

import { device } from "../client/storage.js";
import { showRules } from "./dialogs.js";
import { h } from "./dom.js";
import { clearProblem, showProblem } from "./notices.js";

let fieldCount = 0;

export function field(label, control, help) {
  control.id = `field-${++fieldCount}`;
  if (help) control.setAttribute("aria-describedby", `${control.id}-help`);
  return h(
    "div",
    { class: "field" },
    h("label", { for: control.id }, label),
    control,
    help && h("small", { id: `${control.id}-help` }, help),
  );
}

export const select = (choices) =>
  h(
    "select",
    {},
    choices.map(([value, label]) => h("option", { value }, label)),
  );

export const numberIn = ({ value }) => (value === "" ? null : Number(value));

/** Wraps a handler, so that a double click runs it once and a refusal appears in words. */
export function once(work) {
  let running = false;
  return async (event) => {
    event.preventDefault();
    if (running) return;
    running = true;
    clearProblem();
    await work().catch(showProblem);
    running = false;
  };
}

export const form = (attributes, submit, ...children) =>
  h("form", { ...attributes, onsubmit: once(submit) }, children);

export function nameField() {
  const input = h("input", {
    maxlength: 64,
    autocomplete: "nickname",
    placeholder: "Optional",
    value: device.get("name"),
    oninput: () => device.set("name", input.value),
  });
  return { element: field("Your name", input), value: () => input.value };
}

/** Calls `onChoose` with the first variant at once, and again with each that is chosen. */
export function variantPicker(variants, onChoose) {
  let chosen;
  const choose = (variant) => onChoose((chosen = variant));
  const option = (variant, index) =>
    h(
      "label",
      {},
      h("input", {
        type: "radio",
        name: "variant",
        checked: !index,
        onchange: () => choose(variant),
      }),
      variant.title,
    );
  choose(variants[0]);
  return h(
    "fieldset",
    { class: "choices", "aria-label": "Game" },
    variants.map(option),
    h("button", { class: "link", type: "button", onclick: () => showRules(chosen) }, "Rules"),
  );
}
