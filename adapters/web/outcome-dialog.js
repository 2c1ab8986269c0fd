// The dialog in which a player enters the outcomes of real dice and cards, and corrects them.

import { parseSvg } from "./board.js";
import { die } from "./dice.js";
import { button, confirmDialog, fill, h, inputForm, primaryButton, splitList } from "./dom.js";
import { ignoreRepeats } from "./repeat-guard.js";
import { formatList, gettext, ngettext } from "./translation.js";

/** @import { Outcome, Question } from "./api-types.js" */
/** @import { Answer, AnswerSheet } from "./manual-chance.js" */

/** The word for a result of several words that has none. */
export const NOTHING = "none";

/** Unlike other dialogs, it ignores a click outside, and asks before it discards any answers. */
export class OutcomeDialog {
  #sheet;
  #picture;
  #heading = h("h2", { tabindex: -1, "aria-live": "polite" });
  #content = h("div.content");
  /** @type {HTMLDialogElement} */
  #box = h(
    "dialog.outcomes",
    { "aria-label": gettext("Real dice and cards"), onclose: () => this.#onClose() },
    h(
      "header",
      {},
      this.#heading,
      button(gettext("Close"), () => this.#box.close()),
    ),
    this.#content,
  );
  /** @type {((answered: boolean) => void) | null} Null while the server has the last answer. */
  #resolve = null;
  #givenUp = false;

  /**
   * @param {AnswerSheet} sheet
   * @param {string} [picture]
   */
  constructor(sheet, picture) {
    this.#sheet = sheet;
    this.#picture = picture;
  }

  /**
   * Resolves to true when the player has given an answer, or to false if they give up.
   * @param {string} refusal Why the last answer was refused, if it was.
   * @returns {Promise<boolean>}
   */
  async ask(refusal) {
    if (this.#givenUp) return false;
    if (this.#sheet.awaitsCorrection && this.#sheet.answers.length === 1) this.#sheet.reopen(0);
    if (!this.#box.isConnected) {
      document.getElementById("page")?.append(this.#box);
      this.#box.showModal();
    }
    return new Promise((resolve) => {
      this.#resolve = resolve;
      this.#draw(refusal);
    });
  }

  close() {
    this.#box.remove();
  }

  async #onClose() {
    const count = this.#sheet.answers.length + this.#sheet.kept.length;
    this.#givenUp =
      !count ||
      this.#sheet.awaitsCorrection ||
      Boolean(
        await confirmDialog(
          ngettext("Discard your answer?", "Discard your {n} answers?", count),
          gettext("They have not been stored yet."),
          gettext("Discard"),
          gettext("Go on entering"),
        ),
      );
    if (this.#givenUp) this.#resolve?.(false);
    else if (this.#box.isConnected) this.#box.showModal();
  }

  /** @param {() => void} change Puts an answer on the sheet. */
  #submit(change) {
    if (!this.#resolve) return;
    change();
    this.#resolve(true);
    this.#resolve = null;
    this.#box.ariaBusy = "true";
  }

  /** @param {string} refusal */
  #draw(refusal) {
    const { question, kept, unused } = this.#sheet;
    const wasTyping = this.#content.querySelector("input") === document.activeElement;
    const typed = h("input", { required: true, autocapitalize: "off", value: unused.join(" ") });
    const field = h("label.faint", {}, gettext("Or type one or several, in order"), typed);
    /** @param {string} text */
    const type = (text) =>
      splitList(text).length && this.#submit(() => this.#sheet.type(splitList(text)));
    this.#sheet.unused = [];
    this.#heading.textContent = question?.question ?? gettext("Which answer was wrong?");
    this.#box.ariaBusy = null;
    fill(
      this.#content,
      h("p.refusal", { role: "alert" }, refusal),
      question && (question.several ? this.#severalChoices(question) : this.#choices(question)),
      question && inputForm(field, gettext("Use these"), type),
      kept.length > 0 &&
        h(
          "p.faint",
          {},
          ngettext(
            "Your {n} later answer is kept if it is still possible.",
            "Your {n} later answers are kept where they are still possible.",
            kept.length,
          ),
        ),
      this.#answers(),
    );
    this.#box.scrollTop = 0;
    (wasTyping && question ? typed : this.#heading).focus();
    ignoreRepeats();
  }

  /** @param {Question} question */
  #choices(question) {
    const before = this.#sheet.earlier?.words[0];
    const buttons = question.choices.map((choice) => {
      const element = choiceButton(question, choice);
      element.onclick = () => this.#submit(() => this.#sheet.answer([choice]));
      if (choice === before) element.setAttribute("aria-current", "true");
      return element;
    });
    return h("div.choices", {}, buttons);
  }

  /**
   * Any number of choices can be marked, by their buttons or by the parts of the same names.
   * @param {Question} question
   */
  #severalChoices(question) {
    const marked = new Set(this.#sheet.earlier?.words.filter((word) => isKept(question, word)));
    const board = this.#picture ? decoration(this.#picture) : null;
    const done = primaryButton("", () =>
      this.#submit(() => this.#sheet.answer(marked.size ? [...marked] : [NOTHING])),
    );
    const choices = question.choices.filter((choice) => choice !== NOTHING);
    const buttons = choices.map((choice) => {
      const element = choiceButton(question, choice);
      const part = board?.querySelector(`[data-part="${CSS.escape(`${choice}`)}"]`);
      const show = () => {
        element.ariaPressed = `${marked.has(choice)}`;
        part?.setAttribute("data-marked", element.ariaPressed);
        done.textContent = marked.size
          ? ngettext("Confirm this one", "Confirm these {n}", marked.size)
          : gettext("None of them");
      };
      /** @param {Event} event */
      const toggle = (event) => {
        event.stopPropagation();
        if (!marked.delete(choice)) marked.add(choice);
        show();
        ignoreRepeats();
      };
      for (const target of [element, part]) target?.addEventListener("click", toggle);
      show();
      return element;
    });
    done.textContent ||= gettext("None of them");
    return [
      board?.querySelector("[data-marked]") && h("div.pointable", {}, croppedToChoices(board)),
      h("div.choices", {}, buttons),
      h("p.confirm", {}, done),
    ];
  }

  #answers() {
    const { answers } = this.#sheet;
    /** @type {(answer: Answer, index: number) => HTMLElement} */
    const row = ({ question, words }, index) => {
      const onclick = () => {
        if (!this.#resolve) return;
        this.#sheet.reopen(index);
        this.#draw("");
      };
      const names = words.map((word) => nameOf(question, word));
      const content = [h("span", {}, question.question), " ", h("b", {}, formatList(names))];
      return h("li", {}, h("button", { type: "button", onclick }, content));
    };
    return (
      answers.length > 0 && [
        h("h3", {}, gettext("Your answers so far. Press one to correct it.")),
        h("ol.answers", { reversed: true }, answers.map(row).reverse()),
      ]
    );
  }
}

/** @type {(question: Question, word: Outcome) => boolean} */
const isKept = ({ choices }, word) =>
  word !== NOTHING && (choices.includes(word) || `${word}`.includes("="));

/** @type {(question: Question, word: Outcome) => string} */
const nameOf = ({ choices, labels, several }, word) =>
  several && word === NOTHING
    ? gettext("None of them")
    : (labels[choices.indexOf(word)] ?? `${word}`);

/**
 * @param {Question} question
 * @param {Outcome} choice
 */
function choiceButton(question, choice) {
  const markup = question.faces[question.choices.indexOf(choice)];
  const isDie = question.choices.join() === "1,2,3,4,5,6";
  const face = markup ? decoration(markup) : isDie ? die(Number(choice), 6) : null;
  face?.querySelector(":scope > title")?.remove();
  const attributes = { type: "button", "data-outcome": choice };
  return h("button", attributes, face, h("span", {}, nameOf(question, choice)));
}

/**
 * The picture is hidden from screen readers, because a button with a name does the same.
 * @param {string} markup
 */
function decoration(markup) {
  const svg = parseSvg(markup);
  svg.setAttribute("aria-hidden", "true");
  return svg;
}

/**
 * Reduces a board to one of its panels if all the choices lie there, so that they are larger.
 * @param {Element} board
 */
function croppedToChoices(board) {
  const parts = [...board.querySelectorAll("[data-marked]")];
  const [panel, ...others] = new Set(parts.map((part) => part.closest("[data-panel]")));
  if (!panel || others.length) return board;
  board.setAttribute("viewBox", `0 0 ${panel.getAttribute("data-panel")}`);
  panel.removeAttribute("transform");
  return fill(board, board.querySelector("rect"), panel);
}
