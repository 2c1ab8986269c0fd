// Shows the game's picture, or its text board, and animates the changes between two pictures.

import { fill, h, prefersReducedMotion } from "./dom.js";

const NARROW = matchMedia("(max-width: 760px) and (orientation: portrait)");
const MAX_FLASHES = 10;
const MAX_PIECE_SIZE = 100; // A larger part is an area, which has room for marks.

/** Marks the lines that read like `hands: ...`, which may wrap. Wrapping would ruin a drawing. */
const textLines = (text) =>
  text.split(/^/m).map((line) => (/^\w+: /.test(line) ? h("span.fact", {}, line) : line));

export class Board {
  element = h("section.board", { "aria-label": "The board" });
  caption = "";
  #parts = new Map();
  #ghosts = new Map();
  #markup = new Map();
  /** Identifies the current picture and layout, so that an unchanged board is not redrawn. */
  renderKey;

  constructor(redraw, signal) {
    NARROW.addEventListener("change", redraw, { signal });
  }

  draw({ svg, text }) {
    const renderKey = `${NARROW.matches} ${svg || text}`;
    if (renderKey === this.renderKey) return;
    const [before, markup] = [this.#parts, this.#markup];
    this.renderKey = renderKey;
    this.element.classList.remove("apart");
    this.caption = "";
    // Reusing the text's element keeps its scroll position and its focus.
    const pre = this.element.querySelector("pre");
    if (pre && !svg) fill(pre, textLines(text));
    else fill(this.element, svg ? this.#parseSvg(svg) : h("pre", { tabindex: 0 }, textLines(text)));
    this.#parts = this.#elementsByName("part");
    this.#ghosts = this.#elementsByName("ghost");
    this.#markup = new Map([...this.#parts].map(([name, part]) => [name, part.innerHTML]));
    if (before.size && !prefersReducedMotion()) this.#animate(before, markup);
  }

  #elementsByName(kind) {
    const found = [...this.element.querySelectorAll(`[data-${kind}]`)];
    return new Map(found.map((element) => [element.dataset[kind], element]));
  }

  #parseSvg(text) {
    const svg = document.adoptNode(
      new DOMParser().parseFromString(text, "image/svg+xml").documentElement,
    );
    const title = svg.querySelector("title");
    this.caption = title.textContent;
    title.remove();
    svg.setAttribute("role", "group");
    const panels = [...svg.querySelectorAll("[data-panel]")];
    if (!NARROW.matches || !panels.length) return svg;
    this.element.classList.add("apart");
    this.element.style.setProperty("--ground", svg.querySelector("rect").getAttribute("fill"));
    return panels.map((panel) => {
      const own = svg.cloneNode();
      own.setAttribute("viewBox", `0 0 ${panel.dataset.panel}`);
      own.style.setProperty("--width", parseFloat(panel.dataset.panel));
      panel.removeAttribute("transform");
      return fill(own, panel);
    });
  }

  /** Slides each part that has moved to its new place, and flashes each part that has changed. */
  #animate(before, markup) {
    const changed = [];
    for (const [name, part] of this.#parts) {
      const [from, to] = [before.get(name), part].map((each) => each?.transform.baseVal[0]?.matrix);
      if (from && to && (from.e !== to.e || from.f !== to.f)) {
        part.animate(
          { translate: [`${from.e - to.e}px ${from.f - to.f}px`, "0 0"] },
          { duration: 350, easing: "ease-out" },
        );
      } else if (markup.get(name) !== this.#markup.get(name)) changed.push(name);
    }
    if (changed.length > MAX_FLASHES) return;
    for (const name of changed) {
      const flash = this.copyOutline(name, "flash");
      flash?.animate({ opacity: [1, 1, 0] }, 1400).addEventListener("finish", () => flash.remove());
    }
  }

  has = (name) => this.#parts.has(name);
  ghost = (name) => this.#ghosts.get(name);
  title = (name) => this.#parts.get(name)?.querySelector("title").textContent;
  anywhere = (name) => this.#parts.get(name)?.dataset.anywhere;
  childParts = (name) =>
    [...(this.#parts.get(name)?.querySelectorAll("[data-part]") ?? [])].map(
      (part) => part.dataset.part,
    );
  parentParts = (name) => this.partsAt(this.#parts.get(name)?.parentNode);

  /** The names of the parts that the player can send to any spot on the plane. */
  get freeParts() {
    return [...this.#parts.keys()].filter(this.anywhere);
  }

  /** Returns the names of the parts that contain an element, innermost first. */
  partsAt(element) {
    const part = element?.closest("[data-part]");
    return part ? [part.dataset.part, ...this.partsAt(part.parentNode)] : [];
  }

  outline(name) {
    return this.#parts
      .get(name)
      ?.querySelector("circle, ellipse, path, polygon, polyline, rect, line");
  }

  /** Adds a copy of a part's outline on top of the part, with `classes` for the style sheet. */
  copyOutline(name, classes) {
    const outline = this.outline(name);
    const copy = outline?.cloneNode();
    copy?.setAttribute("class", classes);
    outline?.after(copy);
    return copy;
  }

  /** Whether a part is a small piece within `margin` of a spot, ignoring any running animation. */
  isPieceAt(name, spot, margin) {
    const [outline, { group, place }] = [this.outline(name), this.plane];
    if (!outline || !group.contains(outline)) return false;
    const transforms = [];
    for (let inner = outline; inner !== group; inner = inner.parentNode)
      transforms.unshift(...inner.transform.baseVal);
    let point = DOMPoint.fromPoint(place(spot));
    for (const { matrix } of transforms) point = point.matrixTransform(matrix.inverse());
    const { x, y, width, height } = outline.getBBox();
    const gap = Math.max(x - point.x, point.x - x - width, y - point.y, point.y - y - height);
    return Math.max(width, height) <= MAX_PIECE_SIZE && gap < margin;
  }

  /**
   * The coordinate system of spots, or null if the picture has none. `group` is the SVG group that
   * contains the spots. `place` converts a spot to that group's units, and `spot` converts back.
   */
  get plane() {
    const mark = this.element.querySelector("[data-plane]");
    if (!mark) return null;
    const [left, bottom, unit] = mark.dataset.plane.split(" ").map(Number);
    return {
      group: mark.parentNode,
      place: ([x, y]) => ({ x: left + x * unit, y: bottom - y * unit }),
      spot: ({ x, y }) => [(x - left) / unit, (bottom - y) / unit],
    };
  }
}
