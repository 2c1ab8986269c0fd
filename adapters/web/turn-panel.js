// The panel beside the board: whose turn it is, the buttons, and any error message.

import { auditButton } from "./audit-dialog.js";
import { correctableEntries, correctOutcomes } from "./corrections.js";
import { diceReport } from "./dice-report.js";
import { button, h, primaryButton, update } from "./dom.js";
import { forkMatch } from "./fork-dialog.js";
import { canForkOrExport } from "./match-menu.js";
import { rematchButton } from "./rematch.js";
import { auditReport, ranking } from "./results.js";
import { choosesInRound, headingText, situationText } from "./status-text.js";
import { gettext } from "./translation.js";
import { UndoRequest, undoButtons } from "./undo-controls.js";

/** @import { Child } from "./dom.js" */
/** @import { Hints } from "./hints.js" */
/** @import { MovePicker } from "./move-picker.js" */
/** @import { PlayerSession } from "./player-session.js" */
/** @import { ReviewPanel } from "./review-panel.js" */
/** @import { HandlerFor } from "./table-page.js" */

const HARMLESS = { "data-harmless": true }; // Exempts a button from the layout-shift cooldown.

export class TurnPanel {
  heading = h("h2", { tabindex: -1 });
  #tools = h("span.buttons");
  #latest = h("p.latest", { "aria-live": "polite" });
  #situation = h("p.situation");
  #caption = h("p.caption");
  #error = h("p.refusal", { role: "alert" });
  #warning = h("p.warning", { role: "alert" });
  #extras = h("div.extras");
  #result = h("div.result");
  #session;
  #handlerFor;
  #hints;
  #review;
  #undoRequest;
  /** @type {{head: string, rematch: Child, reports: Child} | undefined} They update themselves. */
  #ending;

  /**
   * @param {PlayerSession} session
   * @param {{movePicker: MovePicker, hints: Hints, review: ReviewPanel}} parts
   * @param {HandlerFor} handlerFor
   */
  constructor(session, { movePicker, hints, review }, handlerFor) {
    this.#session = session;
    this.#handlerFor = handlerFor;
    this.#hints = hints;
    this.#review = review;
    this.#undoRequest = new UndoRequest(session, handlerFor);
    this.element = h(
      "section.turn",
      { "aria-label": gettext("The turn") },
      h("div.status", {}, h("div", { role: "status" }, this.heading), this.#tools),
      [this.#warning, this.#situation, this.#latest, this.#caption, movePicker.hint, this.#error],
      [this.#undoRequest.element, hints.element, review.verdict, movePicker.buttons],
      [this.#extras, this.#result],
    );
  }

  /**
   * @param {string} caption
   * @param {string | null} message
   */
  draw(caption, message) {
    const session = this.#session;
    const { match, live } = session;
    update(this.heading, headingText(session));
    update(this.#tools, this.#toolButtons());
    update(this.#latest, session.shownEntry?.text);
    update(this.#situation, situationText(session));
    update(this.#caption, caption);
    update(this.#error, message);
    update(this.#warning, !match.over && warningText(session));
    this.#undoRequest.draw();
    update(this.#extras, this.#extraControls());
    update(this.#result, live && match.over && [ranking(match), this.#endingParts().reports]);
    this.element.classList.toggle("yours", session.yourTurn || session.botsWait);
    this.element.classList.toggle("round", choosesInRound(session));
    this.element.classList.toggle("over", live && match.over);
    this.element.classList.toggle("past", session.historyPly !== null);
  }

  #toolButtons() {
    const session = this.#session;
    const { live, historyPly, shown, log } = session;
    // Beside a request that waits for this player, another Undo button would look like an answer.
    if (live && session.match.pending_undo?.waiting.includes(session.you ?? "")) return null;
    if (live) return [this.#hints.button(), undoButtons(session, this.#handlerFor)];
    const replaying = historyPly === null && shown.ply < log.ply;
    return replaying && button(gettext("Skip"), () => session.showPly(null), HARMLESS);
  }

  #extraControls() {
    const [session, handlerFor] = [this.#session, this.#handlerFor];
    const { match, historyPly, live, awaitedPlayer: player } = session;
    if (historyPly !== null) {
      const branch = handlerFor(() => forkMatch(session));
      const title = gettext("Play on from here in a new match");
      return [
        primaryButton(gettext("Back to the present"), () => session.showPly(null), HARMLESS),
        undoButtons(session, handlerFor),
        canForkOrExport(session) && button(gettext("Fork from here"), branch, { title }),
      ];
    }
    if (match.problem) return auditButton(match.id, [session.host]);
    if (!live) return null;
    const correct = handlerFor(() => correctOutcomes(session));
    const correcting =
      correctableEntries(session).length > 0 &&
      button(gettext("Correct an outcome\u2026"), correct, { class: "quiet" });
    if (match.over)
      return [
        this.#endingParts().rematch,
        canForkOrExport(session) && this.#review.button(),
        correcting,
        h("a", { href: "#" }, gettext("Play another")),
      ];
    const resume = handlerFor(() => session.command("pause", { resume: true }));
    // If the player must answer a request, `UndoRequest` shows the button that passes the screen.
    const passing =
      player &&
      !match.pending_undo?.waiting.includes(player) &&
      primaryButton(gettext("Pass the screen to {player}", { player }), () =>
        session.passTo(player),
      );
    return [
      session.botsWait && button(gettext("Let the bots play on"), resume),
      passing,
      correcting,
    ];
  }

  #endingParts() {
    const session = this.#session;
    const { head } = session.match;
    if (this.#ending?.head !== head)
      this.#ending = {
        head,
        rematch: rematchButton(session, this.#handlerFor),
        reports: canForkOrExport(session) && [auditReport(session), diceReport(session)],
      };
    return this.#ending;
  }
}

/** @param {PlayerSession} session */
function warningText({ match, watchToken }) {
  if (match.secret_revealed)
    return gettext(
      "This match revealed its secret when it ended. Anyone can work out every hand, roll and draw.",
    );
  return (
    watchToken &&
    gettext("This match is private, so you are watching as its host, and can see its secrets.")
  );
}
