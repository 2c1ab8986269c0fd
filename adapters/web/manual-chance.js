// Asks which real dice were rolled and which cards were drawn, in a match with manual chance.

import { ApiError } from "./api.js";
import { NOTHING, OutcomeDialog } from "./outcome-dialog.js";

/** @import { Outcome, Question } from "./api-types.js" */
/** @typedef {{question: Question, words: Outcome[]}} Answer */

/**
 * Calls `send(outcomes)` until it succeeds, asking the player for each outcome that is missing.
 * Resolves to the result of `send`, or to undefined if the player gives up.
 * @template Result
 * @param {(outcomes: Outcome[]) => Promise<Result>} send
 * @param {object} [context]
 * @param {string} [context.picture] The board, on which the player can point at choices.
 * @param {Outcome[]} [context.stored] Outcomes that are stored already, and are to be corrected.
 * @returns {Promise<Result | undefined>}
 */
export async function withOutcomes(send, { picture, stored = [] } = {}) {
  const sheet = new AnswerSheet(stored);
  const dialog = new OutcomeDialog(sheet, picture);
  try {
    for (;;) {
      let refusal = "";
      try {
        if (!sheet.awaitsCorrection) return await send(sheet.outcomes);
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        if (error.code === "outcome_needed") {
          if (sheet.pose(/** @type {any} */ (error.problem))) continue;
        } else if (sheet.answers.length && isAboutLastAnswer(error)) {
          sheet.retract();
          refusal = error.message;
        } else throw error;
      }
      if (!(await dialog.ask(refusal))) return;
    }
  } finally {
    dialog.close();
  }
}

/**
 * Any other error, such as a conflict, means that the move cannot be made with any outcomes.
 * @param {ApiError} error
 */
const isAboutLastAnswer = (error) =>
  error.transient || ["impossible_outcome", "illegal_move"].includes(error.code ?? "");

/** @param {unknown} word */
const fold = (word) => `${word}`.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** The answers for one move. The server tells only the next question, so they are kept here. */
export class AnswerSheet {
  /** @type {Answer[]} */
  answers = [];
  /** @type {Question | null} The question that the player must answer now. */
  question = null;
  /** @type {Answer | undefined} What the player answered to that question before. */
  earlier;
  /** @type {Answer[]} The answers after one that is being corrected. */
  kept = [];
  /** @type {Outcome[]} Words that were typed or stored, and that no question has used yet. */
  unused;
  #correcting;

  /** @param {Outcome[]} stored */
  constructor(stored) {
    this.unused = [...stored];
    this.#correcting = stored.length > 0;
  }

  get outcomes() {
    return this.answers.flatMap(({ words }) => words);
  }

  /** Whether all the stored outcomes are listed, and the player has yet to pick the wrong one. */
  get awaitsCorrection() {
    return this.#correcting && !this.unused.length;
  }

  /**
   * Takes the next question. Returns true if it could be answered without asking the player.
   * @param {Question} question
   */
  pose(question) {
    const at = this.kept.findIndex(
      (each) =>
        each.question.purpose === question.purpose && each.question.question === question.question,
    );
    this.question = question;
    this.earlier = at < 0 ? undefined : this.kept.splice(at, 1)[0];
    const kept = this.earlier?.words;
    if (this.unused.length) this.answer(this.#takeUnused(question));
    else if (kept && (question.several || question.choices.includes(kept[0]))) this.answer(kept);
    return !this.question;
  }

  /** @param {Outcome[]} words */
  answer(words) {
    if (this.question) this.answers.push({ question: this.question, words });
    [this.question, this.earlier] = [null, undefined];
  }

  /**
   * Answers this question and the following ones with typed ids or names.
   * @param {string[]} words
   */
  type(words) {
    this.unused = words;
    if (this.question) this.answer(this.#takeUnused(this.question));
  }

  /**
   * Asks an earlier question again, and keeps the later answers.
   * @param {number} index
   */
  reopen(index) {
    const [answer, ...later] = this.answers.splice(index);
    this.kept = [...later, ...(this.earlier ? [this.earlier] : []), ...this.kept];
    [this.question, this.earlier, this.unused] = [answer.question, answer, []];
    this.#correcting = false;
  }

  /** Asks the last question again. Words that were typed for it return to `unused`. */
  retract() {
    const { unused } = this;
    this.reopen(this.answers.length - 1);
    const { question, words } = /** @type {Answer} */ (this.earlier);
    if (unused.length || !question.choices.includes(words[0])) this.unused = [...words, ...unused];
  }

  /** @param {Question} question */
  #takeUnused(question) {
    const first = this.#takeChoice(question) ?? this.unused.splice(0, 1)[0];
    const words = [first];
    while (question.several && this.unused.length) {
      if ([first, this.unused[0]].map(fold).includes(NOTHING)) break;
      // A result may also hold words of the game's own, which have the form `name=details`.
      const detailed = `${this.unused[0]}`.includes("=");
      const word = detailed ? this.unused.shift() : this.#takeChoice(question);
      if (word === undefined) break;
      words.push(word);
    }
    return words;
  }

  /**
   * Removes the unused words that spell a choice's id or name, and returns that choice.
   * @param {Question} question
   */
  #takeChoice({ choices, labels }) {
    for (const names of [choices, labels]) {
      const longest = Math.max(...names.map((name) => `${name}`.split(" ").length));
      for (let count = longest; count > 0; count--) {
        const at = names.map(fold).indexOf(fold(this.unused.slice(0, count).join(" ")));
        if (at < 0) continue;
        this.unused.splice(0, count);
        return choices[at];
      }
    }
  }
}
