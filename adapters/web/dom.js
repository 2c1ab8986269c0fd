// DOM builders and small widgets. Text is only inserted as text nodes, never as markup.

import { ignoreRepeats } from "./repeat-guard.js";
import { chooseLanguage, currentLanguage, gettext, LANGUAGES } from "./translation.js";

/** @typedef {Node | string | number | boolean | null | undefined | readonly unknown[]} Child */
/** @typedef {(event: any) => unknown} Handler */
/** @typedef {Record<string, Handler | string | number | bigint | boolean | null | undefined>} Attributes */
/**
 * The type of element that a selector such as "button.primary" creates.
 * @template {string} Selector
 * @template Tags, Other
 * @typedef {Selector extends `${infer Tag}.${string}`
 *   ? (Tag extends keyof Tags ? Tags[Tag] : Other)
 *   : (Selector extends keyof Tags ? Tags[Selector] : Other)} Created
 */

/**
 * Creates an HTML element, as in `h("button.primary", {onclick}, "Go")`. Attributes and children
 * that are null or false are left out.
 * @type {<Selector extends string>(selector: Selector, attributes?: Attributes | null,
 *   ...children: Child[]) => Created<Selector, HTMLElementTagNameMap, HTMLElement>}
 */
export const h = (...parts) => createElement("http://www.w3.org/1999/xhtml", ...parts);
/**
 * Creates an SVG element, with the same arguments as `h`.
 * @type {<Selector extends string>(selector: Selector, attributes?: Attributes | null,
 *   ...children: Child[]) => Created<Selector, SVGElementTagNameMap, SVGElement>}
 */
export const s = (...parts) => createElement("http://www.w3.org/2000/svg", ...parts);

/**
 * @param {string} namespace
 * @param {string} selector
 * @param {Attributes | null} [attributes]
 * @param {Child[]} children
 * @returns {any}
 */
function createElement(namespace, selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElementNS(namespace, tag);
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value != null && value !== false)
      element.setAttribute(name, value === true ? "" : `${value}`);
  }
  if (classes.length) element.classList.add(...classes);
  return fill(element, children);
}

/** @param {readonly unknown[]} children */
function toNodes(children) {
  const given = children.flat(Infinity).filter((child) => child || child === 0);
  return given.map((child) => (child instanceof Node ? child : new Text(`${child}`)));
}

/**
 * Replaces an element's children, and returns the element.
 * @template {Element} Parent
 * @param {Parent} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...toNodes(children));
  return element;
}

/**
 * Replaces an element's children, unless the new ones have the same markup. Keeping the old nodes
 * means that a click in progress is not lost and a screen reader does not repeat itself. It also
 * keeps the old handlers, so any value that a handler depends on must appear in the markup.
 * @param {Element} element
 * @param {Child[]} children
 */
export function update(element, ...children) {
  const [old, fresh] = [element.childNodes, toNodes(children)];
  const same = old.length === fresh.length && fresh.every((node, at) => node.isEqualNode(old[at]));
  if (!same) fill(element, fresh);
}

const page = () => /** @type {HTMLElement} */ (document.getElementById("page"));

/**
 * Replaces the whole page, including any open dialogs.
 * @param {Child} content
 */
export function showPage(content) {
  fill(page(), content);
  scrollTo(0, 0);
  ignoreRepeats();
}

/**
 * @param {string} label
 * @param {Handler} onclick
 * @param {Attributes} [attributes]
 */
export function button(label, onclick, attributes) {
  return h("button", { type: "button", onclick, "data-key": label, ...attributes }, label);
}

/** @type {typeof button} */
export function primaryButton(label, onclick, attributes) {
  return button(label, onclick, { class: "primary", ...attributes });
}

/** @param {Child[]} buttons */
export const buttonRow = (...buttons) => h("p.buttons", {}, buttons);
/** @param {Child[]} items */
export const listItems = (items) => items.map((item) => h("li", {}, item));

/**
 * A form of one text field and one button. It passes what was typed to `submit`.
 * @param {Element} field
 * @param {string} label
 * @param {(typed: string) => unknown} submit
 */
export function inputForm(field, label, submit) {
  /** @type {Handler} */
  const onsubmit = (event) => {
    event.preventDefault();
    submit(event.target.querySelector("input").value);
  };
  return h("form.link", { onsubmit }, field, h("button", {}, label));
}

/** A menu of the languages. Choosing one draws the whole page again. */
export function languageSwitch() {
  const options = Object.entries(LANGUAGES).map(([code, name]) =>
    h("option", { value: code, lang: code, selected: code === currentLanguage() }, name),
  );
  /** @type {Handler} */
  const onchange = (event) => chooseLanguage(event.target.value);
  return h("select.language", { "aria-label": gettext("Language"), onchange }, options);
}

/**
 * The top of the lobby and of a room.
 * @param {string} title
 * @param {Child[]} tools
 */
export function pageHeader(title, ...tools) {
  const icon = h("img", { src: "table/icon.svg", alt: gettext("To the lobby") });
  const heading = h("h1", {}, h("a", { href: "#" }, icon), title);
  return h("header.masthead", {}, heading, buttonRow(tools, languageSwitch()));
}

/** @param {number} seat */
export function seatMark(seat) {
  return h(`span.seat.seat-${seat % 6}`, { "aria-hidden": "true" });
}

/**
 * Opens a dialog that shows `content(close)`, and resolves to the value passed to `close`. If the
 * page is replaced first, the promise never resolves, so the code that awaits it never continues.
 * @param {string} title
 * @param {(close: (value?: any) => void) => Child} content
 * @returns {Promise<any>}
 */
export function dialog(title, content) {
  return new Promise((resolve) => {
    /** @param {unknown} [value] */
    const close = (value) => {
      resolve(value);
      box.close();
    };
    const closeButton = button(gettext("Close"), () => close());
    /** @type {HTMLDialogElement} */
    const box = h(
      "dialog",
      { "aria-label": title, onclick: (event) => event.target === box && close() },
      h("header", {}, h("h2", {}, title), closeButton),
      h("div.content", {}, content(close)),
    );
    box.onclose = () => {
      resolve(undefined);
      box.remove();
    };
    page().append(box);
    box.showModal();
    ignoreRepeats();
  });
}

/**
 * Asks the player to confirm an irreversible action. Resolves to true if they confirm.
 * @param {string} question
 * @param {string} consequence
 * @param {string} yes
 * @param {string} no
 * @returns {Promise<boolean | undefined>}
 */
export function confirmDialog(question, consequence, yes, no) {
  return dialog(question, (close) => [
    h("p", {}, consequence),
    buttonRow(
      primaryButton(yes, () => close(true)),
      button(no, () => close(false)),
    ),
  ]);
}

/**
 * Calls `redraw()` and restores the focus if the focused element was removed. The focus goes to the
 * control with the same `data-key`, or else to the first match of the selector `preferred`. If
 * neither exists, the focus rests on `fallback` until a later redraw provides one.
 * @param {() => void} redraw
 * @param {HTMLElement} fallback
 * @param {string} preferred
 */
export function preserveFocus(redraw, fallback, preferred) {
  const before = /** @type {HTMLElement} */ (document.activeElement);
  redraw();
  if (before.isConnected && before !== fallback) return;
  const sameKey = `[data-key="${CSS.escape(before.dataset.key ?? "")}"]:not(:disabled)`;
  const target = document.querySelector(sameKey) ?? document.querySelector(preferred) ?? fallback;
  /** @type {HTMLElement} */ (target).focus({ preventScroll: true });
}

/** @param {string} text */
export const splitList = (text) => text.split(/[\s,]+/).filter(Boolean);
export const prefersReducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * Offers a text as a file to save.
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text]));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Calls `refresh` after each pause for as long as `signal` allows, unless the tab is hidden.
 * @param {() => Promise<unknown>} refresh
 * @param {number} pause In milliseconds.
 * @param {AbortSignal} signal
 */
export async function poll(refresh, pause, signal) {
  for (await sleep(pause); !signal.aborted; await sleep(pause))
    if (!document.hidden) await refresh();
}

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));
