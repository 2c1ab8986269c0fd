// The fields of a form, and a game's options as such.

import { h } from "./dom.js";

export function select(labels, chosen, attributes) {
  const choices = Object.entries(labels).map(([value, label]) =>
    h("option", { value, selected: value === chosen }, label),
  );
  return h("select", attributes, choices);
}

export function field(name, input, help) {
  return h("label.field", {}, h("b", {}, name), input, h("span.faint", {}, help));
}

export function optionInput({ default: usual, choices }) {
  if (choices)
    return select(
      Object.fromEntries(choices.map((choice) => [choice, `${choice ?? "as usual"}`])),
      `${usual}`,
    );
  if (typeof usual === "boolean") return h("input", { type: "checkbox", checked: usual });
  if (typeof usual === "number") return h("input", { type: "number", step: "any", value: usual });
  if (Array.isArray(usual))
    return h("input", { value: usual.join(", "), placeholder: "with commas between" });
  return h("input", {
    value: usual === null || typeof usual === "string" ? usual : JSON.stringify(usual),
  });
}

export function optionValue({ default: usual, choices }, input) {
  if (choices) return choices.find((choice) => `${choice}` === input.value);
  if (typeof usual === "boolean") return input.checked;
  if (typeof usual === "string") return input.value;
  if (Array.isArray(usual))
    return input.value
      .split(/[\s,]+/)
      .filter(Boolean)
      .map(literal);
  return input.value.trim() ? literal(input.value) : usual;
}

function literal(word) {
  try {
    return JSON.parse(word);
  } catch {
    return word;
  }
}
