// The "Match" dialog and its actions: show and replace links, fork, export, resign and abandon.

import { getText, post } from "./api.js";
import { showAudit } from "./audit-dialog.js";
import { pauseSwitch } from "./bot-pause.js";
import { button, confirmDialog, dialog, download, h, languageSwitch } from "./dom.js";
import { forkMatch } from "./fork-dialog.js";
import { showLinks, showNewLink } from "./links.js";
import { replaceSavedToken } from "./saved-matches.js";
import { gettext, ngettext } from "./translation.js";

/** @import { PlayerSession } from "./player-session.js" */

/** @param {PlayerSession} session */
export const canForkOrExport = ({ host, match }) => !match.problem && Boolean(host || match.open);

/** @type {(session: PlayerSession, you: string, token: string) => Promise<void>} */
async function replaceToken(session, you, token) {
  const { path, match, seats } = session;
  const confirmed = await confirmDialog(
    gettext("Replace your link?"),
    gettext(
      "Your old link stops working for everybody who has it, and on your own other devices too.",
    ),
    gettext("Replace it"),
    gettext("Keep it"),
  );
  if (!confirmed) return;
  const { tokens } = await post(`${path}/tokens`, token);
  seats.set(you, tokens[you]);
  session.refresh();
  history.replaceState(null, "", location.hash.replace(token, tokens[you]));
  replaceSavedToken(token, tokens[you]);
  session.signal.throwIfAborted();
  await showNewLink(match.id, you, tokens[you]);
}

/** @param {PlayerSession} session */
async function resign(session) {
  const { match, you, seats } = session;
  const others = match.players.length - match.resigned.length - 1;
  const confirmed = await confirmDialog(
    seats.size > 1
      ? gettext("Resign as {player}?", { player: you })
      : gettext("Resign from the match?"),
    others > 1
      ? gettext(
          "You can no longer win. If more than one side is left, the others play on without you.",
        )
      : gettext("You give up the match."),
    gettext("Yes, resign"),
    gettext("Play on"),
  );
  // A resignation stands whatever has been played while the player was deciding.
  if (confirmed) await session.command("resign", { expected_version: undefined });
}

/** @param {PlayerSession} session */
async function abandon({ path, host }) {
  const confirmed = await confirmDialog(
    gettext("Abandon the match?"),
    gettext("It ends for everybody, with no winner."),
    gettext("Abandon it"),
    gettext("Play on"),
  );
  if (confirmed) await post(`${path}/abandon`, host);
}

/** @type {(session: PlayerSession, format: string) => Promise<void>} */
async function exportMatch({ path, host, token, match }, format) {
  download(`${match.id}.${format}`, await getText(`${path}/export`, host ?? token, { format }));
}

/** @param {PlayerSession} session */
async function showBoardText(session) {
  const text = await session.boardText(session.shown.ply);
  dialog(gettext("The board as text"), () => h("pre", { tabindex: 0 }, text));
}

/** @param {PlayerSession} session */
function facts(session) {
  const { match, host } = session;
  const { id, clock, parent } = match;
  const undo = /** @type {Record<string, string>} */ ({
    fair: gettext("Moves can be taken back by consent."),
    free: gettext("Any move can be taken back."),
    never: gettext("No move can be taken back."),
  });
  const closed = match.over
    ? gettext("You can fork and export it once the match that it was forked from is over too.")
    : gettext("You can fork and export it once it is over.");
  return [
    gettext("This is match {id}.", { id }),
    undo[match.undo],
    clock && gettext("The clock is {clock}.", { clock }),
    parent &&
      ngettext(
        "It is a fork of {id} after {n} move.",
        "It is a fork of {id} after {n} moves.",
        parent.ply,
        { id: parent.id },
      ),
    match.seeded && gettext("It is seeded: whoever guesses the seed knows the dice and cards."),
    whoSeesHands(session),
    !match.problem && !canForkOrExport(session) && closed,
    host && !match.over && gettext("An export holds every secret."),
  ].filter(Boolean);
}

/** @param {PlayerSession} session */
function whoSeesHands({ match, log }) {
  if (match.host)
    return gettext("Its host can see every hand, and so can whoever runs the server.");
  if (log.entries[0].room)
    return gettext(
      "It began in a room, so it has no host. Whoever runs the server can see every hand.",
    );
  return gettext(
    "It has no host. Whoever started it was given every player's link, and can see a player's " +
      "hand until that player replaces their link. Whoever runs the server can see every hand.",
  );
}

/**
 * Resolves to the action that was picked, if any.
 * @param {PlayerSession} session
 * @returns {Promise<(() => Promise<void>) | undefined>}
 */
export function showMatchMenu(session) {
  const { match, host, seats, you, token } = session;
  const own = [...seats].filter(([, each]) => each && each !== host);
  const playing = you && !match.over && !match.resigned.includes(you);
  return dialog(gettext("This match"), (close) => {
    /** @type {(label: string, action: () => unknown) => HTMLElement} */
    const item = (label, action) => button(label, () => close(action));
    return [
      h(
        "div.menu",
        {},
        item(gettext("Links"), () => showLinks(match.id, own, session.signal)),
        you &&
          token &&
          token !== host &&
          item(gettext("Replace my link"), () => replaceToken(session, you, token)),
        item(gettext("The board as text"), () => showBoardText(session)),
        canForkOrExport(session) && [
          item(gettext("Fork from here"), () => forkMatch(session)),
          item(gettext("Export the log (.jsonl)"), () => exportMatch(session, "jsonl")),
          item(gettext("Export a script (.ludo)"), () => exportMatch(session, "ludo")),
        ],
        match.problem && item(gettext("Audit the match"), () => showAudit(match.id, [host])),
        playing && item(gettext("Resign"), () => resign(session)),
        host && !match.over && item(gettext("Abandon the match"), () => abandon(session)),
        languageSwitch(),
      ),
      pauseSwitch(session),
      h("p.faint", {}, facts(session).join(" ")),
    ];
  });
}
