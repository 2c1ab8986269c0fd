// The Undo and Redo buttons, and the request for consent. The server enforces the undo policy.

import { button, h, listItems, primaryButton, update } from "./dom.js";
import { formatList, gettext, ngettext } from "./translation.js";

/** @import { Match, PendingUndo } from "./api-types.js" */
/** @import { PlayerSession } from "./player-session.js" */
/** @import { HandlerFor } from "./table-page.js" */

const MAX_QUOTED = 3;

/**
 * @param {PlayerSession} session
 * @param {HandlerFor} handlerFor
 */
export function undoButtons(session, handlerFor) {
  const { match, log, you, host, historyPly } = session;
  if (match.undo === "never" || (match.over && match.undo !== "free")) return [];
  if (session.handedOver) return [];
  const label = historyPly === null ? gettext("Undo") : gettext("Undo to here");
  /** @type {(ply: number, title?: string) => HTMLElement} */
  const back = (ply, title) => {
    const undo = handlerFor(() => session.command("undo", { to_ply: ply }));
    return button(label, undo, { title, "data-ply": ply });
  };
  if (log.abandoned && historyPly === null && (you || host))
    return [back(log.ply, gettext("Take back the abandonment"))];
  if (log.at(log.ply).type === "adjudicated" && historyPly === null && (you || host))
    return [back(log.ply - 1, gettext("Take back the adjudication"))];
  if (!you) return [];
  if (historyPly !== null) return [back(historyPly)];
  const [mine, n] = [log.lastMoveBy(you), log.lastUndone];
  const mayRedo = !match.over && (match.undo === "free" || !match.resigned.includes(you));
  const redo = handlerFor(() => session.command("redo", { n }));
  const title = ngettext("Restore {n} move", "Restore {n} moves", n);
  return [
    mine
      ? back(log.plyBefore(mine), gettext("Take back: {text}", { text: mine.text }))
      : button(label, () => {}, { disabled: true }),
    n > 0 && mayRedo && button(gettext("Redo"), redo, { title }),
  ];
}

/** The request that waits for consent. Only the player who has the screen can answer it. */
export class UndoRequest {
  element = h("div.request", { role: "alert" });
  #session;
  #handlerFor;
  /** @type {PendingUndo | null} */
  #last = null;
  #replaced = false;

  /**
   * @param {PlayerSession} session
   * @param {HandlerFor} handlerFor
   */
  constructor(session, handlerFor) {
    this.#session = session;
    this.#handlerFor = handlerFor;
  }

  draw() {
    const { match, log } = this.#session;
    // The moves are quoted from the log, so the log must have reached the request.
    const request = match.version === log.version && match.pending_undo;
    if (request && request.id !== this.#last?.id) {
      this.#replaced = request.version === this.#last?.version;
      this.#last = request;
    }
    update(this.element, request && [this.#question(request), this.#answers(request)]);
  }

  /** @param {PendingUndo} request */
  #question({ action, player, to_ply: ply }) {
    const { log } = this.#session;
    const moves = log.line.slice(Math.min(ply, log.ply), Math.max(ply, log.ply));
    const quoted = moves.slice(0, MAX_QUOTED).map(({ text }) => text);
    if (moves.length > MAX_QUOTED) quoted.push("\u2026");
    const wish = wishText(action, this.#replaced, moves.length, { player });
    return [h("b", {}, wish), h("ul", {}, listItems(quoted))];
  }

  /** @param {PendingUndo} request */
  #answers({ id, player: requester, waiting }) {
    const [session, handlerFor] = [this.#session, this.#handlerFor];
    const { you, awaitedPlayer: player, seats } = session;
    /** @param {boolean} agree */
    const answer = (agree) =>
      handlerFor(() => session.command("undo/answer", { agree, request: id }));
    const [yes, no] =
      seats.size > 1
        ? [
            gettext("Agree, as {player}", { player: you }),
            gettext("Refuse, as {player}", { player: you }),
          ]
        : [gettext("Agree"), gettext("Refuse")];
    const answers =
      you && waiting.includes(you)
        ? [
            primaryButton(yes, answer(true), { "data-answers": id }),
            button(no, answer(false), { "data-answers": id }),
          ]
        : [
            gettext("Waiting for {players}.", { players: formatList(waiting) }),
            player &&
              waiting.includes(player) &&
              primaryButton(gettext("Pass the screen to {player}", { player }), () =>
                session.passTo(player),
              ),
            requester === you && button(gettext("Withdraw"), answer(false)),
          ];
    return h("p.buttons", { "data-request": id }, answers);
  }
}

/**
 * @param {PendingUndo["action"]} action
 * @param {boolean} replaced Whether the request has replaced another.
 * @param {number} n
 * @param {{player: string}} facts
 */
function wishText(action, replaced, n, facts) {
  if (action === "undo")
    return replaced
      ? ngettext(
          "{player} now asks to take back {n} move",
          "{player} now asks to take back {n} moves",
          n,
          facts,
        )
      : ngettext(
          "{player} asks to take back {n} move",
          "{player} asks to take back {n} moves",
          n,
          facts,
        );
  return replaced
    ? ngettext(
        "{player} now asks to restore {n} move",
        "{player} now asks to restore {n} moves",
        n,
        facts,
      )
    : ngettext("{player} asks to restore {n} move", "{player} asks to restore {n} moves", n, facts);
}

/**
 * Says who has just refused or withdrawn a request, unless that was the reader.
 * @param {Match} match
 * @param {string | null} you
 */
export function refusalNotice({ refused_undo: refusal }, you) {
  if (!refusal || refusal.by === you) return undefined;
  const facts = { player: refusal.by };
  if (refusal.by === refusal.player) return gettext("{player} withdrew the request.", facts);
  return refusal.action === "undo"
    ? gettext("{player} refused the undo.", facts)
    : gettext("{player} refused the redo.", facts);
}
