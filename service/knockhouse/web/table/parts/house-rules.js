// Fields for a variant's house rules, built from their descriptions in /v1/variants.

import { inWords } from "./dialogs.js";
import { h } from "./dom.js";
import { field, numberIn, select } from "./forms.js";

export function houseRules({ rules, presets }) {
  const controls = rules.map(control);
  const preset = select([["", "Standard"], ...presets.map(({ name }) => [name, inWords(name)])]);
  preset.onchange = () => {
    const values = presets.find(({ name }) => name === preset.value)?.rules;
    rules.forEach((rule, index) => {
      controls[index].value = (values ? values[rule.name] : rule.default) ?? "";
    });
  };
  preset.onchange();

  const fields = rules.map(({ name, description }, index) =>
    field(inWords(name), controls[index], description.replaceAll("`", "").replaceAll("_", " ")),
  );
  const element = h(
    "details",
    {},
    h("summary", {}, "House rules"),
    h("div", { class: "fields" }, field("Preset", preset, "Fills in the other rules."), fields),
  );
  // A browser cannot point at a wrong value that is folded away.
  element.addEventListener("invalid", () => (element.open = true), true);

  const read = ({ name, choices }, index) => [
    name,
    choices ? controls[index].value : numberIn(controls[index]),
  ];
  return { element, value: () => Object.fromEntries(rules.map(read)) };
}

function control({ choices, minimum, maximum, nullable }) {
  if (choices) return select(choices.map((choice) => [choice, inWords(choice)]));
  const blank = nullable ? { placeholder: "None" } : { required: true };
  return h("input", { type: "number", min: minimum, max: maximum, ...blank });
}
