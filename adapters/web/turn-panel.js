// The panel beside the board: whose turn it is, the buttons, and any error message.

import { auditButton } from "./audit-dialog.js";
import { diceReport } from "./dice-report.js";
import { button, formatList, h, primaryButton, update } from "./dom.js";
import { forkMatch } from "./fork-dialog.js";
import { canForkOrExport } from "./match-menu.js";
import { rematchButton } from "./rematch.js";
import { auditReport, endingText, ranking } from "./results.js";
import { isBot } from "./seats.js";
import { UndoRequest, cancellationNotice, undoButtons } from "./undo-controls.js";

const SECRET_REVEALED =
  "This match revealed its secret when it ended. Anyone can work out every hand, roll and draw.";
const SEES_ALL = "This match is private, so you are watching as its host, and can see its secrets.";
const HARMLESS = { "data-harmless": true }; // Exempts a button from the layout-shift cooldown.

export class TurnPanel {
  heading = h("h2", { tabindex: -1 });
  errorMessage = "";
  #undo = h("span.buttons");
  #latest = h("p.latest", { "aria-live": "polite" });
  #situation = h("p.situation");
  #caption = h("p.caption");
  #error = h("p.refusal", { role: "alert" });
  #warning = h("p.warning", { role: "alert" });
  #extras = h("div.extras");
  #session;
  #handlerFor;
  #lastMatch;
  #undoRequest;
  #afterMatch;

  /** `handlerFor(action)` makes a click handler that shows any error. */
  constructor(session, movePicker, handlerFor) {
    [this.#session, this.#handlerFor] = [session, handlerFor];
    this.#undoRequest = new UndoRequest(session, handlerFor);
    this.element = h(
      "section.turn",
      { "aria-label": "The turn" },
      h("div.status", {}, h("div", { role: "status" }, this.heading), this.#undo),
      [this.#warning, this.#situation, this.#latest, this.#caption, movePicker.hint, this.#error],
      [this.#undoRequest.element, movePicker.buttons, this.#extras],
    );
  }

  draw(caption) {
    const [session, handlerFor] = [this.#session, this.#handlerFor];
    const { match, shown, log, historyPly, live, loadError } = session;
    this.errorMessage = cancellationNotice(this.#lastMatch, match) ?? this.errorMessage;
    this.#lastMatch = match;
    this.#afterMatch = match.over ? (this.#afterMatch ?? afterMatch(session, handlerFor)) : null;
    const failure =
      loadError && loadError.message + (loadError.transient ? " Trying again\u2026" : "");
    const warning = match.secret_revealed ? SECRET_REVEALED : session.watchToken && SEES_ALL;
    const skip = historyPly === null && button("Skip", () => session.showPly(null), HARMLESS);
    update(this.heading, statusText(session));
    update(this.#undo, live ? undoButtons(session, handlerFor) : shown.ply < log.ply && skip);
    update(this.#latest, session.shownEntry?.text);
    update(this.#situation, situationText(session));
    update(this.#caption, caption);
    update(this.#error, failure || this.errorMessage || match.problem);
    update(this.#warning, !match.over && warning);
    this.#undoRequest.draw();
    update(this.#extras, this.#extraControls());
    this.element.classList.toggle("yours", session.yourTurn);
    this.element.classList.toggle("round", choosesInRound(session));
    this.element.classList.toggle("over", live && match.over);
  }

  #extraControls() {
    const [session, handlerFor] = [this.#session, this.#handlerFor];
    const { match, historyPly, live, awaitedPlayer } = session;
    const branch = handlerFor(() => forkMatch(session));
    const title = "Play on from here in a new match";
    const forking = canForkOrExport(session) && button("Fork from here", branch, { title });
    if (historyPly !== null) {
      const present = primaryButton("Back to the present", () => session.showPly(null), HARMLESS);
      return [present, undoButtons(session, handlerFor), forking];
    }
    if (match.problem) return auditButton(match.id, [session.host]);
    if (live && match.over) {
      return [ranking(match), this.#afterMatch, h("a", { href: "#" }, "Play another")];
    }
    const pass = () => session.passTo(awaitedPlayer);
    // If the player must answer a request, `UndoRequest` shows the button that passes the screen.
    const asked = match.pending_undo?.waiting.includes(awaitedPlayer);
    return (
      live && awaitedPlayer && !asked && primaryButton(`Pass the screen to ${awaitedPlayer}`, pass)
    );
  }
}

/** The checks of a finished match, and its rematch. These elements keep themselves up to date. */
function afterMatch(session, handlerFor) {
  const checks = canForkOrExport(session) && [auditReport(session), diceReport(session)];
  return [checks, rematchButton(session, handlerFor)];
}

function statusText({ match, shown, historyPly, you, yourTurn, seats, live, log }) {
  const { to_act: awaited, result } = shown.match;
  if (historyPly !== null)
    return shown.ply ? `Looking back at move ${shown.ply}` : "Looking back at the set-up";
  if (live && match.pending_undo?.waiting.includes(you))
    return seats.size > 1 ? `Do you agree, ${you}?` : "Do you agree?";
  if (live && log.abandoned) return "Abandoned";
  if (result) return winnerText(result.winners, seats.size === 1 && you);
  if (yourTurn) return seats.size > 1 ? `Your turn, ${you}` : "Your turn";
  if (awaited.length > 1) return `Waiting for ${formatList(awaited)}`;
  const [mover] = awaited;
  const byBot = isBot(shown.match, mover);
  if (seats.has(mover) && !byBot) return `${mover}'s turn`;
  return byBot || !live ? `${mover} is playing\u2026` : `Waiting for ${mover}`;
}

function choosesInRound({ match, shown, you, yourTurn, log }) {
  return yourTurn && (match.to_act.length > 1 || log.choosingSince(you) < shown.version);
}

/** What the heading leaves out: why the match ended, or where this player stands. */
function situationText(session) {
  const { shown, shownEntry, you, log } = session;
  const { result, resigned, to_act: awaited } = shown.match;
  if (result) return endingText(result, log.abandoned ? shownEntry : log.at(shown.ply));
  if (resigned.includes(you))
    return `You are out of the match.${log.manualChance ? "" : " A bot plays your seat."}`;
  if (session.handedOver) return "A bot plays your seat until the host hands it back.";
  if (choosesInRound(session)) {
    const others = awaited.filter((player) => player !== you);
    return others.length ? `Also to move: ${formatList(others)}` : "The others have moved.";
  }
  const held = log.heldMove(you, shown.ply);
  return held && ["Your sealed move: ", h("b", {}, held)];
}

function winnerText(winners, you) {
  if (winners.length === 1) return winners[0] === you ? "You win!" : `${winners[0]} wins`;
  return winners.length ? `${formatList(winners)} share the win` : "Nobody wins";
}
