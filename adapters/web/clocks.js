// The players' clocks. They count down from what the server last reported.

import { h } from "./dom.js";
import { gettext } from "./translation.js";

/** @import { PlayerSession } from "./player-session.js" */

const TICK = 200; // Milliseconds.
const LOW = 10; // Seconds.

/**
 * Returns the element that shows a player's clock, or null if the match has no clock.
 * @param {PlayerSession} session
 * @param {string} player
 */
export function clock(session, player) {
  const attributes = { role: "timer", title: gettext("Time left"), "data-clock": player };
  return session.match.clocks && drawClock(h("span.clock", attributes), session);
}

/**
 * Keeps every clock inside `container` up to date until the session closes.
 * @param {Element} container
 * @param {PlayerSession} session
 */
export function runClocks(container, session) {
  const tick = () => {
    for (const element of container.querySelectorAll(".clock")) drawClock(element, session);
  };
  const timer = setInterval(tick, TICK);
  session.signal.addEventListener("abort", () => clearInterval(timer));
}

/**
 * @param {Element} element
 * @param {PlayerSession} session
 */
function drawClock(element, { match, clocksReadAt }) {
  const player = element.getAttribute("data-clock") ?? "";
  const running = match.to_act.includes(player) && !match.resigned.includes(player);
  const spent = running ? (performance.now() - clocksReadAt) / 1000 : 0;
  const seconds = Math.max(0, Math.ceil((match.clocks?.[player] ?? 0) - spent));
  element.classList.toggle("running", running);
  element.classList.toggle("low", running && seconds <= LOW);
  const text = formatTime(seconds);
  if (element.textContent !== text) element.textContent = text;
  return element;
}

/**
 * Writes a time as `9:05`, `1:09:05` or `2d 23h`.
 * @param {number} seconds
 */
function formatTime(seconds) {
  const [days, hours, minutes] = [86_400, 3600, 60].map((unit) => Math.floor(seconds / unit));
  /** @param {number} count */
  const padded = (count) => `${count % 60}`.padStart(2, "0");
  if (days) return gettext("{days}d {hours}h", { days, hours: hours % 24 });
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds)}`;
}
