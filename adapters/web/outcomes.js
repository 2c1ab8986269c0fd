// With manual chance, the dice and cards are on a real table.

import { button, dialog, h } from "./dom.js";

/** Calls `send(outcomes)` with more each time that one is needed. Gives nothing if cancelled. */
export async function supplying(send) {
  for (const outcomes = []; ;) {
    try {
      return await send(outcomes);
    } catch (refusal) {
      if (refusal.code !== "outcome_needed") throw refusal;
      const more = await ask(refusal, outcomes);
      if (!more) return;
      outcomes.push(...more);
    }
  }
}

function ask({ purpose, choices }, outcomes) {
  return dialog(`What was the ${purpose}?`, (close) => {
    const buttons = [...new Set(choices)].map((choice) =>
      button(`${choice}`, () => close([choice])),
    );
    const typed = h("input", { required: true, autocapitalize: "off" });
    const onsubmit = (event) => {
      event.preventDefault();
      close(typed.value.split(/[\s,]+/).filter(Boolean));
    };
    const field = h("label.faint", {}, "Or type several, in order", typed);
    return [
      outcomes.length > 0 && h("p.faint", {}, `So far: ${outcomes.join(", ")}`),
      h("p.buttons", {}, buttons),
      h("form.link", { onsubmit }, field, h("button", {}, "Supply them")),
    ];
  });
}
