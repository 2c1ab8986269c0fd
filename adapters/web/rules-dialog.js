// Shows a game's rules. It supports Markdown's headings, lists, tables, code and emphasis.

import { dialog, h, listItems } from "./dom.js";
import { gettext } from "./translation.js";

/** @import { Child } from "./dom.js" */
/** @import { Manual } from "./form-fields.js" */

const ITEM = /^(?:[-*]|\d+\.) /m;

/** @param {Manual} manual */
export function showRules(manual) {
  const moves = manual.notation.map(({ move, help }) =>
    h("li", {}, h("code", {}, move), " ", renderInline(help)),
  );
  return dialog(gettext("The rules of {game}", { game: manual.title }), () =>
    h(
      "article",
      {},
      renderMarkdown(manual.rules),
      h("h3", {}, gettext("The moves")),
      h("ul", {}, moves),
    ),
  );
}

/** @param {string} markdown */
function renderMarkdown(markdown) {
  return markdown
    .split(/^```.*\n([\s\S]*?)^```$/m)
    .map((text, index) =>
      index % 2
        ? h("pre", { tabindex: 0 }, text)
        : text.split(/\n\s*\n|(?<=^#.*)\n/m).map((each) => renderBlock(each.trim())),
    );
}

/** @param {string} text */
function renderBlock(text) {
  if (!text || text.startsWith("# ")) return null;
  if (text.startsWith("#")) return h("h3", {}, renderInline(text.replace(/^#+ */, "")));
  if (text.startsWith("|")) return renderTable(text.split("\n"));
  if (text.search(ITEM) !== 0) return h("p", {}, renderInline(text));
  const items = text.split(ITEM).slice(1);
  return h(/^\d/.test(text) ? "ol" : "ul", {}, listItems(items.map(renderInline)));
}

/** @param {string[]} lines */
function renderTable([head, , ...body]) {
  /** @type {(line: string, tag: string) => HTMLElement} */
  const row = (line, tag) => {
    const cells = line.split(/(?<!\\)\|/).slice(1, -1);
    const content = cells.map((cell) =>
      h(cell.trim() ? tag : "td", {}, renderInline(cell.replaceAll("\\|", "|"))),
    );
    return h("tr", {}, content);
  };
  return h("table", { tabindex: 0 }, row(head, "th"), ...body.map((line) => row(line, "td")));
}

/** @type {(text: string) => Child[]} */
export function renderInline(text) {
  return text
    .split(/(`[^`]+`|\*\*[^*]+\*\*|\*[^*\s][^*]*\*|\[[^\]]+\]\([^)]+\))/)
    .map((piece, index) => {
      if (index % 2 === 0) return piece;
      if (piece.startsWith("`")) return h("code", {}, piece.slice(1, -1));
      if (piece.startsWith("[")) return renderInline(piece.slice(1, piece.indexOf("]")));
      return piece.startsWith("**")
        ? h("b", {}, renderInline(piece.slice(2, -2)))
        : h("i", {}, renderInline(piece.slice(1, -1)));
    });
}
