// Tells a player what this browser found when it verified the log of a finished match.

import { getText, messageOf } from "./api.js";
import { button, download, fill, h, listItems } from "./dom.js";
import { seatsInRoom } from "./room-seats.js";
import { gettext, ngettext, withElements } from "./translation.js";
import { Rejected, verifyLog } from "./verification.js";

/** @import { PlayerSession } from "./player-session.js" */
/** @import { RoomSeat } from "./room-seats.js" */

/**
 * Returns an element that fills itself in once the log has been fetched and verified.
 * @param {PlayerSession} session
 */
export function diceReport({ path, host, token, match, you, log }) {
  const element = h("div.verification");
  const kept = seatsInRoom(match.id).filter(({ receipt }) => receipt);
  const seat = kept.find(({ name }) => name === you) ?? kept.at(0);
  const evidence = { shown: [...log.entries], receipt: seat?.receipt, text: seat?.text };

  async function verify() {
    fill(element, gettext("Checking the dice\u2026"));
    try {
      const exported = await getText(`${path}/export`, host ?? token, { format: "jsonl" });
      fill(element, acceptance(verifyLog(exported, evidence), seat));
    } catch (error) {
      const reason = h("p", {}, messageOf(error));
      if (error instanceof Rejected) {
        const verdict = h("b.refusal", {}, "\u2717 ", gettext("This browser rejects the log."));
        fill(element, h("div", { role: "alert" }, verdict, reason), seat && proof(seat));
      } else {
        const verdict = h("b", {}, gettext("This browser could not check the dice."));
        fill(element, verdict, reason, button(gettext("Try again"), verify));
      }
    }
  }

  verify();
  return element;
}

/** @type {(report: ReturnType<typeof verifyLog>, seat?: RoomSeat) => HTMLElement} */
function acceptance({ checked, unchecked, started, ownerUndid }, seat) {
  const verdict = checked
    ? ngettext(
        "This browser verified {n} roll or draw.",
        "This browser verified {n} rolls and draws.",
        checked,
      )
    : gettext("This browser verified the log.");
  const findings = [
    gettext("It computed every hash again, and compared the log with what this page was shown."),
    checked > 0 && whoChose(started, seat),
    unchecked > 0 &&
      ngettext(
        "It could not check {n} outcome, which was entered by hand or came from the match that was forked.",
        "It could not check {n} outcomes, which were entered by hand or came from the match that was forked.",
        unchecked,
      ),
    started.room && ownerUndid && gettext("Whoever runs the server took moves back."),
  ];
  return h(
    "details",
    {},
    h("summary", {}, h("b", {}, "\u2713 ", verdict)),
    h("ul", {}, listItems(findings.filter(Boolean))),
    seat && proof(seat),
  );
}

/** @type {(started: Record<string, any>, seat?: RoomSeat) => string} */
function whoChose({ room, seeded }, seat) {
  if (seat?.text)
    return gettext(
      "Nobody chose the rolls and draws: they depend on a random text that this browser made.",
    );
  if (room)
    return gettext(
      "They follow from the room's secret. Only a browser that joined the room can confirm that nobody chose it.",
    );
  if (seeded) return gettext("They follow from the seed that the match was started with.");
  return gettext(
    "They follow from a secret that the server chose before the first move. In a room, not even the server chooses it.",
  );
}

/**
 * What a player needs to repeat the check with a program that the server did not send.
 * @param {RoomSeat} seat
 */
function proof({ room = "", receipt, text = "" }) {
  const sentence = gettext(
    "To repeat the check elsewhere, keep your receipt, {receipt}, and your text, {text}.",
  );
  const elements = { receipt: h("samp", {}, receipt), text: h("code", {}, text) };
  return [
    h("p", {}, withElements(sentence, elements)),
    button(gettext("Save the receipt"), () => download("room.json", room)),
  ];
}
