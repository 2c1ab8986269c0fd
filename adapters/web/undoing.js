// Taking moves back, and agreeing to it. The server holds the policy; this only offers and asks.

import { button, counted, h, listed, primary } from "./dom.js";

const MOST_QUOTED = 3;

/** `act(action)` makes a handler that shows any refusal. */
export function undoButtons(sitting, act) {
  const { match, log, you, looking } = sitting;
  if (!you || match.undo === "never" || (match.over && match.undo !== "free")) return [];
  const back = (ply) => act(() => sitting.command("undo", { to_ply: ply }));
  if (looking !== null) return [button("Undo to here", back(looking), { "data-ply": looking })];
  const mine = log.lastMoveBy(you);
  const title = mine && `Take back: ${mine.text}`;
  return [
    button("Undo", mine && back(mine.ply - 1), { disabled: !mine, title, "data-ply": mine?.ply }),
    log.line.length > log.ply &&
      !match.over &&
      button(
        "Redo",
        act(() => sitting.command("redo")),
      ),
  ];
}

export function consent(sitting, act) {
  const { match, log, seats } = sitting;
  if (!match.pending_undo) return null;
  const { action, player: asker, to_ply: ply, waiting } = match.pending_undo;
  const answer = (player, agree) =>
    act(() => sitting.command("undo/answer", { agree }, { player }));
  const moves = log.line.slice(Math.min(ply, log.ply), Math.max(ply, log.ply));
  const asked = waiting.filter((player) => seats.has(player));
  const named = (word, player) => (seats.size > 1 ? `${word}, as ${player}` : word);
  return [
    h(
      "b",
      {},
      `${asker} asks to ${action === "undo" ? "take back" : "restore"} ${counted(moves.length, "move")}`,
    ),
    h(
      "ul",
      {},
      moves.slice(0, MOST_QUOTED).map(({ text }) => h("li", {}, text)),
      moves.length > MOST_QUOTED && h("li", {}, "\u2026"),
    ),
    asked.map((player) =>
      h(
        "p.buttons",
        {},
        primary(named("Agree", player), answer(player, true)),
        button(named("Refuse", player), answer(player, false)),
      ),
    ),
    !asked.length &&
      h(
        "p.buttons",
        {},
        `Waiting for ${listed(waiting)}.`,
        seats.has(asker) && button("Withdraw", answer(asker, false)),
      ),
  ];
}

/** A sentence, if a request has gone without anything having happened. */
export function dropped(before, now) {
  const request = before.pending_undo;
  if (request && !now.pending_undo && now.version === request.version)
    return `The ${request.action} was called off.`;
}
