// The history panel: the log in sentences, and a slider that shows any earlier ply.

import { button, h, seatMark } from "./dom.js";
import { isPly } from "./match-log.js";

export class HistoryPanel {
  #session;
  #list = h("ol.log", { tabindex: 0, "aria-label": "The log" });
  #slider = h("input", { type: "range", min: 0, "aria-label": "Move" });
  #count = h("span.count");
  #rows = new Map();
  #current;
  /** The version of the match at which the player last looked back. */
  #usedAt;

  constructor(session) {
    this.#session = session;
    const step = (by) => () => session.showPly((session.historyPly ?? session.shown.ply) + by);
    this.#slider.oninput = () => session.showPly(Number(this.#slider.value));
    new ResizeObserver(() => this.#scroll()).observe(this.#list);
    this.element = h(
      "section.history",
      { "aria-label": "History" },
      this.#list,
      h(
        "div.scrubber",
        {},
        button("\u2039", step(-1), { "aria-label": "One move back", "data-repeats": true }),
        this.#slider,
        button("\u203a", step(1), { "aria-label": "One move on", "data-repeats": true }),
        this.#count,
      ),
    );
  }

  draw() {
    const { log, shown, historyPly, shownEntry: current } = this.#session;
    // While other players' moves are replayed, list only the entries that the board has reached.
    const listedVersion = historyPly === null && current ? current.version : log.version;
    for (const entry of log.entries.slice(this.#rows.size, listedVersion)) {
      this.#rows.set(entry, this.#list.appendChild(this.#row(entry)));
    }
    for (const [entry, row] of this.#rows) row.classList.toggle("undone", log.isUndone(entry));
    Object.assign(this.#slider, { max: log.ply, value: historyPly ?? shown.ply });
    this.#count.textContent = `${shown.ply} / ${log.ply}`;
    if (historyPly !== null) this.#usedAt = log.version;
    this.element.classList.toggle("in-use", this.#usedAt === log.version);
    this.#highlight(this.#rows.get(current));
  }

  #row(entry) {
    const session = this.#session;
    const seat = session.match.players.indexOf(entry.player);
    const onclick = () => session.log.isUndone(entry) || session.showPly(entry.ply);
    const words = entry.text || `${entry.player}: ${entry.move}`;
    return h(
      `li.${entry.type}${isPly(entry) ? ".ply" : ""}`,
      { onclick },
      seat < 0 ? h("span") : seatMark(seat),
      h("span", {}, words),
    );
  }

  #highlight(row) {
    if (!row || row === this.#current) return;
    this.#current?.removeAttribute("aria-current");
    this.#current = row;
    row.setAttribute("aria-current", "step");
    this.#scroll();
  }

  /** Centres the current row. `scrollIntoView` would scroll a phone's page away from the board. */
  #scroll() {
    const [list, row] = [this.#list, this.#current];
    if (row) list.scrollTop = row.offsetTop - Math.max(0, list.clientHeight - row.offsetHeight) / 2;
  }
}
