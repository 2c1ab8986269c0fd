// With manual chance, the dice and cards are on a real table.

import { button, dialog, h } from "./dom.js";

/** Calls `send(outcomes)` with one more each time that one is needed. Gives nothing if cancelled. */
export async function supplying(send) {
  for (const outcomes = []; ;) {
    try {
      return await send(outcomes);
    } catch (refusal) {
      if (refusal.code !== "outcome_needed") throw refusal;
      const outcome = await dialog(`What was the ${refusal.purpose}?`, (close) => [
        outcomes.length > 0 && h("p.faint", {}, `So far: ${outcomes.join(", ")}`),
        h(
          "p.buttons",
          {},
          [...new Set(refusal.choices)].map((choice) => button(`${choice}`, () => close(choice))),
        ),
      ]);
      if (outcome === undefined) return;
      outcomes.push(outcome);
    }
  }
}
