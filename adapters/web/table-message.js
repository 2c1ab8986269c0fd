// The one message in the turn panel, which lasts only as long as the situation that caused it.

import { gettext } from "./translation.js";
import { refusalNotice } from "./undo-controls.js";

/** @import { ApiError } from "./api.js" */
/** @import { PlayerSession } from "./player-session.js" */

const SEAT_TAKEN = ["bot_plays", "resigned", "out_of_time"]; // Error codes.

export class TableMessage {
  #session;
  /** @type {{text: string, situation: string | null} | null} No situation means any situation. */
  #message = null;
  /** @type {string | undefined} */
  #lastNotice;

  /** @param {PlayerSession} session */
  constructor(session) {
    this.#session = session;
  }

  /** Returns the text to show now. */
  current() {
    const { match, you, loadError } = this.#session;
    if (loadError)
      return loadError.transient
        ? gettext("{reason} The table is trying again\u2026", { reason: loadError.message })
        : loadError.message;
    const notice = refusalNotice(match, you);
    if (notice && notice !== this.#lastNotice) this.show(notice);
    this.#lastNotice = notice;
    if (![null, this.#situation()].includes(this.#message?.situation ?? null)) this.clear();
    return this.#message?.text ?? match.problem;
  }

  /** @param {string} text */
  show(text) {
    this.#message = { text, situation: this.#situation() };
  }

  clear() {
    this.#message = null;
  }

  /** @param {ApiError} error */
  async showError({ code = "", status, message }) {
    const text =
      code === "request_changed"
        ? gettext("The request changed before your answer arrived, so it did not count.")
        : message;
    if (status !== 409 && code !== "offline" && !SEAT_TAKEN.includes(code)) return this.show(text);
    // The table is behind the match. The message is about the situation that it now catches up with.
    const [pending, before] = [{ text, situation: null }, this.#situation()];
    this.#message = pending;
    await this.#session.refresh();
    if (this.#message !== pending) return;
    if (code !== "offline") this.show(text);
    else if (before !== this.#situation()) this.clear();
    else this.show(gettext("The server is back, but it missed your last press. Try again."));
    this.#session.onchange();
  }

  #situation() {
    const { match, log, you, historyPly } = this.#session;
    return JSON.stringify([log.choosingSince(you), historyPly, match.pending_undo?.id, match.bots]);
  }
}
