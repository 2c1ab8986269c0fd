// Offers the server's audit of a damaged match, which says what is wrong with it.

import { get, isRefusal, messageOf } from "./api.js";
import { button, dialog, fill, h, listItems } from "./dom.js";
import { gettext, withElements } from "./translation.js";

/** @import { Token } from "./api.js" */

/** @type {(id: string, tokens: Token[]) => HTMLButtonElement} */
export const auditButton = (id, tokens) =>
  button(gettext("Audit the match"), () => showAudit(id, tokens));

/**
 * @param {string} id
 * @param {Token[]} tokens The tokens that may be the host's.
 */
export function showAudit(id, tokens) {
  const report = h("div.findings", { role: "status" }, gettext("Checking the log\u2026"));
  audit(id, tokens).then(
    (findings) => fill(report, findings),
    (error) => fill(report, h("p.refusal", {}, messageOf(error))),
  );
  dialog(gettext("The audit"), () => report);
}

/** @type {(id: string, tokens: Token[]) => Promise<HTMLElement[]>} */
async function audit(id, tokens) {
  for (const token of tokens.filter(Boolean)) {
    try {
      /** @type {{ok: boolean, problems: {message: string}[]}} */
      const { ok, problems } = await get(`matches/${encodeURIComponent(id)}/audit`, token);
      if (ok) return [h("b", {}, gettext("The audit finds nothing wrong."))];
      return [
        h("b.refusal", {}, gettext("The audit found these problems:")),
        h("ul", {}, listItems(problems.map(({ message }) => message))),
      ];
    } catch (error) {
      if (!isRefusal(error, 401, 403, "damaged")) throw error;
    }
  }
  const sentence = gettext(
    "An audit can reveal secrets, so only the host may audit a damaged match. Whoever runs the " +
      "server can also do it, with the command {command}.",
  );
  return [h("p", {}, withElements(sentence, { command: h("code", {}, `ludocore audit ${id}`) }))];
}
