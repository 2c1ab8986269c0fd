// A game's manual. Of Markdown it knows headings, lists, tables, code and emphasis.

import { dialog, h } from "./dom.js";

const ITEM = /^(?:[-*]|\d+\.) /m;

export function showRules(manual) {
  const moves = manual.notation.map(({ move, help }) =>
    h("li", {}, h("code", {}, move), " ", inline(help)),
  );
  return dialog(`The rules of ${manual.title}`, () =>
    h("article", {}, blocks(manual.rules), h("h3", {}, "The moves"), h("ul", {}, moves)),
  );
}

/** The first sentences that tell what the game is about. */
export function gist(manual) {
  const opening = manual.rules.split(/\n\s*\n/).find((block) => !block.startsWith("#")) ?? "";
  const sentences = opening.replace(/\s+/g, " ").split(/(?<=[.!?]) /);
  return inline(sentences.find((sentence) => !/^For .* players\.$/.test(sentence)) ?? "");
}

function blocks(markdown) {
  return markdown
    .split(/^```.*\n([^]*?)^```$/m)
    .map((text, index) =>
      index % 2
        ? h("pre", {}, text)
        : text.split(/\n\s*\n|(?<=^#.*)\n/m).map((each) => block(each.trim())),
    );
}

function block(text) {
  if (!text || text.startsWith("# ")) return null;
  if (text.startsWith("#")) return h("h3", {}, inline(text.replace(/^#+ */, "")));
  if (text.startsWith("|")) return table(text.split("\n"));
  if (text.search(ITEM) !== 0) return h("p", {}, inline(text));
  const items = text.split(ITEM).slice(1);
  return h(
    /^\d/.test(text) ? "ol" : "ul",
    {},
    items.map((item) => h("li", {}, inline(item))),
  );
}

function table([head, , ...body]) {
  const cells = (line) =>
    line
      .split(/(?<!\\)\|/)
      .slice(1, -1)
      .map((cell) => inline(cell.replaceAll("\\|", "|")));
  const row = (line, tag) =>
    h(
      "tr",
      {},
      cells(line).map((cell) => h(tag, {}, cell)),
    );
  return h(
    "table",
    {},
    row(head, "th"),
    body.map((line) => row(line, "td")),
  );
}

function inline(text) {
  return text
    .split(/(`[^`]+`|\*\*[^*]+\*\*|\*[^*\s][^*]*\*|\[[^\]]+\]\([^)]+\))/)
    .map((piece, index) => {
      if (index % 2 === 0) return piece;
      if (piece.startsWith("`")) return h("code", {}, piece.slice(1, -1));
      if (piece.startsWith("[")) return inline(piece.slice(1, piece.indexOf("]")));
      return piece.startsWith("**")
        ? h("b", {}, inline(piece.slice(2, -2)))
        : h("i", {}, inline(piece.slice(1, -1)));
    });
}
