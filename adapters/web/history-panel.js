// The history panel: the log in sentences, and a slider that shows any earlier ply.

import { button, h, seatMark } from "./dom.js";
import { logLines } from "./log-lines.js";
import { isPly } from "./match-log.js";
import { gettext } from "./translation.js";

/** @import { Entry } from "./api-types.js" */
/** @import { PlayerSession } from "./player-session.js" */

export class HistoryPanel {
  #session;
  #list = h("ol.log", { tabindex: 0, "aria-label": gettext("The log") });
  #slider = h("input", { type: "range", min: 0, "aria-label": gettext("Move number") });
  #count = h("span.count");
  /** @type {Map<Entry, HTMLElement>} */
  #rows = new Map();
  /** @type {HTMLElement | undefined} */
  #current;

  /**
   * @param {PlayerSession} session
   * @param {HTMLElement} review
   */
  constructor(session, review) {
    this.#session = session;
    /** @type {(symbol: string, by: number, label: string) => HTMLElement} */
    const step = (symbol, by, label) =>
      button(symbol, () => session.showPly((session.historyPly ?? session.shown.ply) + by), {
        "aria-label": label,
        "data-repeats": true,
      });
    this.#slider.oninput = () => session.showPly(Number(this.#slider.value));
    new ResizeObserver(() => this.#scroll()).observe(this.#list);
    this.element = h(
      "section.history",
      { "aria-label": gettext("History") },
      this.#list,
      review,
      h(
        "div.scrubber",
        {},
        step("\u2039", -1, gettext("One move back")),
        this.#slider,
        step("\u203a", 1, gettext("One move on")),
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
    this.#highlight(this.#rows.get(current));
  }

  /** @param {Entry} entry */
  #row(entry) {
    const session = this.#session;
    const { players } = session.match;
    const onclick = () => session.log.isUndone(entry) || session.showPly(entry.ply);
    const lines = logLines(entry, players).map(({ player, text }) => [
      player === null ? h("span") : seatMark(players.indexOf(player)),
      h("span", {}, `${text} `),
    ]);
    return h(`li.${entry.type}${isPly(entry) ? ".ply" : ""}`, { onclick }, lines);
  }

  /** @param {HTMLElement | undefined} row */
  #highlight(row) {
    if (!row || row === this.#current) return;
    this.#current?.removeAttribute("aria-current");
    this.#current = row;
    row.setAttribute("aria-current", "step");
    this.#scroll();
  }

  /** Centres the current row. `scrollIntoView` would also scroll the page that frames the table. */
  #scroll() {
    const [list, row] = [this.#list, this.#current];
    if (row) list.scrollTop = row.offsetTop - Math.max(0, list.clientHeight - row.offsetHeight) / 2;
  }
}
