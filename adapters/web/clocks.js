// The players' clocks. They count down from what the server last reported.

import { h } from "./dom.js";

const TICK = 200; // Milliseconds.
const LOW = 10; // Seconds.

/** Returns the element that shows a player's clock, or null if the match has no clock. */
export function clock(session, player) {
  const attributes = { role: "timer", title: "Time left", "data-clock": player };
  return session.match.clocks && drawClock(h("span.clock", attributes), session);
}

/** Keeps every clock inside `container` up to date until the session closes. */
export function runClocks(container, session) {
  const tick = () => {
    for (const element of container.querySelectorAll(".clock")) drawClock(element, session);
  };
  const timer = setInterval(tick, TICK);
  session.signal.addEventListener("abort", () => clearInterval(timer));
}

function drawClock(element, { match, clocksReadAt }) {
  const player = element.dataset.clock;
  const running = match.to_act.includes(player) && !match.resigned.includes(player);
  const spent = running ? (performance.now() - clocksReadAt) / 1000 : 0;
  const seconds = Math.max(0, Math.ceil(match.clocks[player] - spent));
  element.classList.toggle("running", running);
  element.classList.toggle("low", running && seconds <= LOW);
  const text = formatTime(seconds);
  if (element.textContent !== text) element.textContent = text;
  return element;
}

/** Writes a time as `9:05`, `1:09:05` or `2d 23h`. */
function formatTime(seconds) {
  const [days, hours, minutes] = [86_400, 3600, 60].map((unit) => Math.floor(seconds / unit));
  const padded = (count) => `${count % 60}`.padStart(2, "0");
  if (days) return `${days}d ${hours % 24}h`;
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds)}`;
}
