// The button for a move, and the dialog in which any move can be found or typed.

import { button, dialog, fill, h, inputForm, primaryButton } from "./dom.js";
import { gettext } from "./translation.js";

/** @import { Offer } from "./part-selection.js" */

const MAX_LISTED = 200;

/**
 * @param {Offer} offer
 * @param {(move: string) => unknown} play
 * @param {boolean} [isPrimary]
 */
export function moveButton({ move, phrase, cost }, play, isPrimary) {
  const makeButton = isPrimary ? primaryButton : button;
  const element = makeButton(phrase, () => play(move), { "data-move": move });
  if (cost) element.append(" ", h("span.price", {}, cost));
  return element;
}

/**
 * Resolves to the notation of the move that the player picks or types, or else to undefined.
 * @param {Offer[]} offers
 * @returns {Promise<string | undefined>}
 */
export function askForMove(offers) {
  return dialog(gettext("All moves"), (close) => {
    const list = h("div.moves");
    const filter = () => {
      const words = typed.value.toLowerCase().split(/\s+/);
      const found = offers.filter(({ move, label }) =>
        words.every((word) => `${move} ${label}`.toLowerCase().includes(word)),
      );
      const more =
        found.length > MAX_LISTED && h("p.faint", {}, gettext("Type to find the others."));
      fill(
        list,
        found.slice(0, MAX_LISTED).map((offer) => moveButton(offer, close)),
        more,
      );
    };
    const label = gettext("Search, or type a move such as: {move}", { move: offers[0].move });
    const typed = h("input", {
      "aria-label": label,
      placeholder: label,
      oninput: filter,
      required: true,
      autocapitalize: "off",
    });
    filter();
    return [inputForm(typed, gettext("Play as typed"), close), list];
  });
}
