// The "Match" dialog and its actions: show and replace links, fork, export, resign and abandon.

import { getText, post } from "./api.js";
import { button, confirmDialog, dialog, h, pluralize } from "./dom.js";
import { enterMatch, showLinks, showNewLink } from "./links.js";
import { replaceSavedToken } from "./saved-matches.js";

export const canForkOrExport = ({ host, match }) => Boolean(host || match.over);

export async function forkMatch(session) {
  const fork = await post(`${session.path}/forks`, session.host ?? session.token, {
    ply: session.shown.ply,
  });
  session.signal.throwIfAborted();
  // A fork reveals its parent's hands, so a host who only watches the parent gets no seat in it.
  const takesAll = !session.seats.size && !session.host;
  await enterMatch(fork, takesAll ? Object.keys(fork.tokens) : [...session.seats.keys()]);
}

async function replaceToken(session) {
  const { path, match, you, token, seats } = session;
  const consequence =
    "Your old link stops working for everybody who has it, and on your own other devices too.";
  if (!(await confirmDialog("Replace your link?", consequence, "Replace it", "Keep it"))) return;
  const { tokens } = await post(`${path}/tokens`, token);
  seats.set(you, tokens[you]);
  session.refresh();
  history.replaceState(null, "", location.hash.replace(token, tokens[you]));
  replaceSavedToken(token, tokens[you]);
  session.signal.throwIfAborted();
  await showNewLink(match.id, you, tokens[you]);
}

async function resign(session) {
  const { match, you, seats } = session;
  const others = match.players.length - match.resigned.length - 1;
  const consequence =
    others > 1
      ? "You can no longer win. If more than one side is left, the others play on without you."
      : "You give up the match.";
  const question = seats.size > 1 ? `Resign as ${you}?` : "Resign from the match?";
  // A resignation stands whatever has been played while the player was deciding.
  if (await confirmDialog(question, consequence, "Yes, resign", "Play on"))
    await session.command("resign", { expected_version: undefined });
}

async function download({ path, host, token, match }, format) {
  const text = await getText(`${path}/export`, host ?? token, { format });
  const href = URL.createObjectURL(new Blob([text]));
  h("a", { href, download: `${match.id}.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Resolves to the action that was picked, if any. */
export function showMatchMenu(session) {
  const { match, host, path, seats, you, token } = session;
  const open = canForkOrExport(session);
  const own = [...seats].filter(([, each]) => each && each !== host);
  const playing = you && !match.over && !match.resigned.includes(you);
  const facts = [
    `Match ${match.id}; undo is ${match.undo}.`,
    match.clock && `The clock is ${match.clock}.`,
    match.parent &&
      `It is a fork of ${match.parent.id} after ${pluralize(match.parent.ply, "move")}.`,
    match.seeded && "It is seeded: whoever guesses the seed knows the dice and cards.",
    match.host
      ? "Its host can see every hand, and so can whoever runs the server."
      : "It has no host. Whoever started it was given every player's link, and can see a " +
        "player's hand until that player replaces their link. Whoever runs the server can see " +
        "every hand.",
    !open && "You can fork and export it once it is over.",
    host && !match.over && "An export holds every secret.",
  ];
  const asText = async () => {
    const text = await session.boardText(session.shown.ply);
    dialog("The board as text", () => h("pre", { tabindex: 0 }, text));
  };
  const abandon = async () => {
    const consequence = "It ends for everybody, with no winner.";
    if (await confirmDialog("Abandon the match?", consequence, "Abandon it", "Play on"))
      await post(`${path}/abandon`, host);
  };
  return dialog("This match", (close) => {
    const item = (label, action, allowed = true) =>
      button(label, () => close(action), { disabled: !allowed });
    return [
      h(
        "div.moves",
        {},
        item("Links to play and to watch", () => showLinks(match.id, own)),
        token && token !== host && item("Replace my link", () => replaceToken(session)),
        item("The board as text", asText),
        item("Fork from here", () => forkMatch(session), open),
        item("Export the log (.jsonl)", () => download(session, "jsonl"), open),
        item("Export a script (.ludo)", () => download(session, "ludo"), open),
        playing && item("Resign", () => resign(session)),
        host && !match.over && item("Abandon the match", abandon),
      ),
      h("p.faint", {}, facts.filter(Boolean).join(" ")),
    ];
  });
}
