// Shows the game's picture, or its text board, and looks up the parts that the picture declares.

import { animateChanges } from "./board-animation.js";
import { fill, h, prefersReducedMotion } from "./dom.js";
import { gettext } from "./translation.js";

/** @typedef {[number, number]} Spot A point in the units of the picture's plane. */
/** @typedef {{x: number, y: number}} Point */
/**
 * What a player can do by pointing at the plane after picking `parts`. See `Picture.gesture`.
 * @typedef {{parts: string[], prompt: string, element: SVGGElement}} DeclaredGesture
 */

const NARROW = matchMedia(
  "(max-width: 760px) and (orientation: portrait), (max-height: 500px) and (orientation: landscape)",
);
const MAX_PIECE_SIZE = 100; // A larger part is an area, which has room for marks.

/**
 * Marks the lines that read like `hands: ...`, which may wrap. Wrapping would ruin a drawing.
 * @param {string} text
 */
const textLines = (text) =>
  text.split(/^/m).map((line) => (/^\w+: /.test(line) ? h("span.fact", {}, line) : line));

/** @param {string} text */
export const parseSvg = (text) =>
  /** @type {SVGSVGElement} */ (
    document.adoptNode(
      new DOMParser().parseFromString(text, "image/svg+xml").firstElementChild ?? h("g"),
    )
  );

/**
 * Returns the matrix that converts an SVG element's units to pixels on the screen.
 * @param {SVGGraphicsElement} element
 */
export const toScreen = (element) => element.getScreenCTM() ?? new DOMMatrix();

export class Board {
  element = h("section.board", { "aria-label": gettext("The board") });
  caption = "";
  /** Identifies the current picture and layout, so that an unchanged board is not redrawn. */
  renderKey = "";
  /** @type {DeclaredGesture[]} */
  gestures = [];
  /** @type {Map<string, SVGGElement>} */
  #parts = new Map();
  /** @type {Map<string, SVGGElement>} */
  #ghosts = new Map();
  /** @type {import("./board-animation.js").Snapshot | undefined} */
  #snapshot;

  /**
   * @param {() => unknown} redraw
   * @param {AbortSignal} signal
   */
  constructor(redraw, signal) {
    NARROW.addEventListener("change", redraw, { signal });
  }

  /** @param {{svg?: string | null, text?: string | null}} shown */
  draw({ svg, text }) {
    const renderKey = `${NARROW.matches} ${svg || text}`;
    if (renderKey === this.renderKey) return;
    this.renderKey = renderKey;
    this.element.classList.remove("apart");
    this.caption = "";
    // Reusing the text's element keeps its scroll position and its focus.
    const [pre, lines] = [this.element.querySelector("pre"), textLines(text ?? "")];
    if (pre && !svg) fill(pre, lines);
    else fill(this.element, svg ? this.#layOut(parseSvg(svg)) : h("pre", { tabindex: 0 }, lines));
    this.#parts = this.#elementsByName("part");
    this.#ghosts = this.#elementsByName("ghost");
    this.gestures = [...this.#elementsByName("gesture")].map(([parts, element]) => ({
      parts: JSON.parse(parts),
      prompt: element.dataset.prompt ?? "",
      element,
    }));
    const before = this.#snapshot;
    this.#snapshot = {
      parts: this.#parts,
      markup: new Map([...this.#parts].map(([name, part]) => [name, part.innerHTML])),
      animations: this.#elementsByName("animation"),
    };
    if (before?.parts.size && !prefersReducedMotion())
      animateChanges(before, this.#snapshot, (name) => this.copyOutline(name, "flash"));
  }

  /** @param {string} kind */
  #elementsByName(kind) {
    const found = /** @type {SVGGElement[]} */ ([
      ...this.element.querySelectorAll(`[data-${kind}]`),
    ]);
    return new Map(found.map((element) => [element.dataset[kind] ?? "", element]));
  }

  /**
   * Returns the picture, or on a narrow screen one picture for each of its panels.
   * @param {SVGSVGElement} svg
   */
  #layOut(svg) {
    const title = svg.querySelector("title");
    this.caption = title?.textContent ?? "";
    title?.remove();
    svg.setAttribute("role", "group");
    const panels = [...svg.querySelectorAll("[data-panel]")];
    if (!NARROW.matches || !panels.length) return svg;
    this.element.classList.add("apart");
    this.element.style.setProperty(
      "--ground",
      svg.querySelector("rect")?.getAttribute("fill") ?? "",
    );
    let above = Infinity;
    return panels.flatMap((panel) => {
      const own = /** @type {SVGSVGElement} */ (svg.cloneNode());
      const size = panel.getAttribute("data-panel") ?? "";
      own.setAttribute("viewBox", `0 0 ${size}`);
      own.style.setProperty("--width", size.split(" ")[0]);
      panel.removeAttribute("transform");
      // A tall panel beside short ones would leave a hole below them, so it may start a new row.
      const height = Number(size.split(" ")[1]);
      const rowBreak = height > 3 * above ? [h("div.row-break")] : [];
      above = height;
      return [...rowBreak, fill(own, panel)];
    });
  }

  has = (/** @type {string} */ name) => this.#parts.has(name);
  ghost = (/** @type {string} */ name) => this.#ghosts.get(name);
  title = (/** @type {string} */ name) =>
    this.#parts.get(name)?.querySelector("title")?.textContent ?? undefined;
  anywhere = (/** @type {string} */ name) => this.#parts.get(name)?.dataset.anywhere;
  childParts = (/** @type {string} */ name) =>
    [...(this.#parts.get(name)?.querySelectorAll("[data-part]") ?? [])].map(
      (part) => part.getAttribute("data-part") ?? "",
    );
  parentParts = (/** @type {string} */ name) => this.partsAt(this.#parts.get(name)?.parentElement);

  /**
   * Returns the lines in which the picture says how a player stands. Most pictures have none.
   * @param {string} player
   */
  standingOf(player) {
    return [...this.element.querySelectorAll("[data-standing]")]
      .filter((line) => line.getAttribute("data-standing-of") === player)
      .map((line) => line.getAttribute("data-standing"));
  }

  /** The names of all the parts that lie on the plane. */
  get partsOnPlane() {
    const group = this.plane?.group;
    return [...this.#parts].filter(([, part]) => group?.contains(part)).map(([name]) => name);
  }

  /** The names of the parts that the player can send to any spot on the plane. */
  get freeParts() {
    return [...this.#parts.keys()].filter(this.anywhere);
  }

  /**
   * Returns the names of the parts that contain an element, innermost first.
   * @param {Element | null | undefined} element
   * @returns {string[]}
   */
  partsAt(element) {
    const part = element?.closest("[data-part]");
    return part ? [part.getAttribute("data-part") ?? "", ...this.partsAt(part.parentElement)] : [];
  }

  /** @param {string} name */
  outline(name) {
    const shapes = "circle, ellipse, path, polygon, polyline, rect, line";
    return /** @type {SVGGraphicsElement | undefined} */ (
      this.#parts.get(name)?.querySelector(shapes)
    );
  }

  /**
   * Adds a copy of a part's outline on top of the part, with `classes` for the style sheet.
   * @param {string} name
   * @param {string} classes
   */
  copyOutline(name, classes) {
    const outline = this.outline(name);
    if (!outline) return undefined;
    const copy = /** @type {SVGGraphicsElement} */ (outline.cloneNode());
    copy.setAttribute("class", classes);
    outline.after(copy);
    return copy;
  }

  /**
   * Whether a part is a small piece within `margin` of a spot, ignoring any running animation.
   * @param {string} name
   * @param {Spot} spot
   * @param {number} margin
   */
  isPieceAt(name, spot, margin) {
    const [outline, plane] = [this.outline(name), this.plane];
    if (!outline || !plane?.group.contains(outline)) return false;
    const transforms = [];
    for (let inner = outline; inner !== plane.group; inner = /** @type {any} */ (inner.parentNode))
      transforms.unshift(...inner.transform.baseVal);
    let point = DOMPoint.fromPoint(plane.place(spot));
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
    const [left, bottom, unit] = (mark.getAttribute("data-plane") ?? "").split(" ").map(Number);
    return {
      group: /** @type {SVGGraphicsElement} */ (mark.parentNode),
      /** @type {(spot: Spot) => Point} */
      place: ([x, y]) => ({ x: left + x * unit, y: bottom - y * unit }),
      /** @type {(place: Point) => Spot} */
      spot: ({ x, y }) => [(x - left) / unit, (bottom - y) / unit],
    };
  }

  /**
   * Returns the spot at a point of the screen, or undefined outside the panel that has the plane.
   * @param {Point} point
   * @returns {Spot | undefined}
   */
  spotAt({ x, y }) {
    const { plane } = this;
    if (!plane) return undefined;
    const place = new DOMPoint(x, y).matrixTransform(toScreen(plane.group).inverse());
    const box = this.planeBox(plane.group);
    if (place.x < box.x || place.x > box.x + box.width) return undefined;
    if (place.y < box.y || place.y > box.y + box.height) return undefined;
    const [across, up] = plane.spot(place);
    return [Number(across.toFixed(2)), Number(up.toFixed(2))];
  }

  /**
   * Returns the area in which spots can be picked, in the units of the plane's group. A panel's
   * own size is used if there is one, since a piece's range may reach beyond it.
   * @param {SVGGraphicsElement} group
   */
  planeBox(group) {
    const size = group.dataset.panel?.split(" ").map(Number);
    return size ? new DOMRect(0, 0, size[0], size[1]) : group.getBBox();
  }
}
