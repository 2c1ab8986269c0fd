// What can be done with a match as a whole: fork, export, audit and abandon.

import { get, getText, post } from "./api.js";
import { button, counted, dialog, fill, h, primary } from "./dom.js";
import { enter, showLinks } from "./links.js";

export const mayOpen = ({ host, match }) => Boolean(host || match.over);

export async function fork(sitting) {
  const made = await post(`${sitting.path}/forks`, sitting.host ?? sitting.token, {
    ply: sitting.shown.ply,
  });
  const here = sitting.seats.size ? [...sitting.seats.keys()] : Object.keys(made.tokens);
  await enter(made, here);
}

async function download({ path, host, match }, format) {
  const href = URL.createObjectURL(new Blob([await getText(`${path}/export`, host, { format })]));
  h("a", { href, download: `${match.id}.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The audit is held to `receipt`, a hash that this page was given while the match ran. */
export function verdict({ path, host }, receipt) {
  const element = h("div.audit", {}, "Checking the log\u2026");
  const show = ({ ok, entries, problems, unchecked }) => {
    const passed = `\u2713 The audit passes: ${counted(entries, "entry", "entries")}, none altered.`;
    const findings = (found) =>
      h(
        "ul",
        {},
        found.map(({ message }) => h("li", {}, message)),
      );
    fill(
      element,
      h(ok ? "b.passed" : "b.refusal", {}, ok ? passed : "\u2717 The audit fails."),
      problems.length > 0 && findings(problems),
      unchecked.length > 0 &&
        h("details", {}, h("summary", {}, "What it could not check"), findings(unchecked)),
    );
  };
  get(`${path}/audit`, host, { head: receipt }).then(show, (refusal) =>
    fill(element, refusal.message),
  );
  return element;
}

/** Resolves to the action that was picked, if any. */
export function menu(sitting) {
  const { match, host, path, seats } = sitting;
  const own = [...seats].filter(([, token]) => token !== host);
  const facts = [
    `Match ${match.id}; undo is ${match.undo}.`,
    match.parent &&
      `It is a fork of ${match.parent.id} after ${counted(match.parent.ply, "move")}.`,
    match.seeded && "It is seeded: whoever guesses the seed knows the dice and cards.",
    match.host ? "Its host can see every hand." : "It has no host: nobody sees every hand.",
    !mayOpen(sitting) && "You can fork and export it once it is over.",
    host && !match.over && "An export holds every secret.",
  ];
  const asText = async () => {
    const text = await getText(`${path}/board.txt`, sitting.token, {
      player: sitting.you,
      ply: sitting.shown.ply,
    });
    dialog("The board as text", () => h("pre", { tabindex: 0 }, text));
  };
  const abandon = async () => {
    const sure = await dialog("Abandon the match?", (close) => [
      h("p", {}, "It ends for everybody, with no winner."),
      h(
        "p.buttons",
        {},
        primary("Abandon it", () => close(true)),
        button("Play on", () => close()),
      ),
    ]);
    if (sure) await post(`${path}/abandon`, host);
  };
  return dialog("This match", (close) => {
    const item = (label, action, allowed = true) =>
      button(label, () => close(action), { disabled: !allowed });
    return [
      h(
        "div.moves",
        {},
        item("Links to play and to watch", () => showLinks(match.id, own)),
        item("The board as text", asText),
        item("Fork from here", () => fork(sitting), mayOpen(sitting)),
        item("Export the log (.jsonl)", () => download(sitting, "jsonl"), mayOpen(sitting)),
        item("Export a script (.ludo)", () => download(sitting, "ludo"), mayOpen(sitting)),
        host && !match.over && item("Abandon the match", abandon),
      ),
      h("p.faint", {}, facts.filter(Boolean).join(" ")),
    ];
  });
}
