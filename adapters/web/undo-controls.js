// The Undo and Redo buttons, and the request for consent. The server enforces the undo policy.

import { button, formatList, h, listItems, pluralize, primaryButton, update } from "./dom.js";

const MAX_QUOTED = 3;

/** `handlerFor(action)` makes a click handler that shows any error. */
export function undoButtons(session, handlerFor) {
  const { match, log, you, host, historyPly } = session;
  if (match.undo === "never" || (match.over && match.undo !== "free")) return [];
  if (session.handedOver) return [];
  const back = (label, ply, title) => {
    const undo = handlerFor(() => session.command("undo", { to_ply: ply }));
    return button(label, undo, { title, "data-ply": ply });
  };
  if (log.abandoned && historyPly === null && (you || host))
    return [back("Undo", log.ply, "Take back the abandonment")];
  if (log.at(log.ply).type === "adjudicated" && historyPly === null && (you || host))
    return [back("Undo", log.ply - 1, "Take back the adjudication")];
  if (!you) return [];
  if (historyPly !== null) return [back("Undo to here", historyPly)];
  const [mine, n] = [log.lastMoveBy(you), log.lastUndone];
  const mayRedo = !match.over && (match.undo === "free" || !match.resigned.includes(you));
  const redo = handlerFor(() => session.command("redo", { n }));
  return [
    mine
      ? back("Undo", log.plyBefore(mine), `Take back: ${mine.text}`)
      : button("Undo", null, { disabled: true }),
    n > 0 && mayRedo && button("Redo", redo, { title: `Restore ${pluralize(n, "move")}` }),
  ];
}

/** The request that waits for consent. Only the player who has the screen can answer it. */
export class UndoRequest {
  element = h("div.request", { role: "alert" });
  #session;
  #handlerFor;
  #last = null;
  #replaced = false;

  constructor(session, handlerFor) {
    [this.#session, this.#handlerFor] = [session, handlerFor];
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

  #question({ action, player: requester, to_ply: ply }) {
    const { log } = this.#session;
    const moves = log.line.slice(Math.min(ply, log.ply), Math.max(ply, log.ply));
    const asks = this.#replaced ? "now asks" : "asks";
    const verb = action === "undo" ? "take back" : "restore";
    const quoted = moves.slice(0, MAX_QUOTED).map(({ text }) => text);
    if (moves.length > MAX_QUOTED) quoted.push("\u2026");
    return [
      h("b", {}, `${requester} ${asks} to ${verb} ${pluralize(moves.length, "move")}`),
      h("ul", {}, listItems(quoted)),
    ];
  }

  #answers({ id, player: requester, waiting }) {
    const [session, handlerFor] = [this.#session, this.#handlerFor];
    const { you, awaitedPlayer, seats } = session;
    const answer = (agree) =>
      handlerFor(() => session.command("undo/answer", { agree, request: id }));
    const named = (word) => (seats.size > 1 ? `${word}, as ${you}` : word);
    const pass = () => session.passTo(awaitedPlayer);
    const answers = waiting.includes(you)
      ? [
          primaryButton(named("Agree"), answer(true), { "data-answers": id }),
          button(named("Refuse"), answer(false), { "data-answers": id }),
        ]
      : [
          `Waiting for ${formatList(waiting)}.`,
          waiting.includes(awaitedPlayer) &&
            primaryButton(`Pass the screen to ${awaitedPlayer}`, pass),
          requester === you && button("Withdraw", answer(false)),
        ];
    return h("p.buttons", { "data-request": id }, answers);
  }
}

/** Returns a notice if an undo request was refused or withdrawn, and undefined otherwise. */
export function cancellationNotice(before, now) {
  const request = before?.pending_undo;
  if (request && !now.pending_undo && now.version === request.version)
    return `The ${request.action} was called off.`;
}
