// The shapes of the API's responses, for the type checker. docs/reference/http.md describes them.

/**
 * @typedef {object} Match
 * @property {string} id
 * @property {string} game
 * @property {string[]} players
 * @property {number} version
 * @property {number} ply
 * @property {string} head
 * @property {string[]} to_act
 * @property {boolean} over
 * @property {{winners: string[], scores: Record<string, number>, reason: string} | null} result
 * @property {{headline: string, explanation: string} | null} ending
 * @property {Record<string, number>} scores
 * @property {Record<string, number> | null} payoffs
 * @property {string[]} resigned
 * @property {string | null} clock
 * @property {Record<string, number> | null} clocks
 * @property {Record<string, string>} bots
 * @property {"fair" | "free" | "never"} undo
 * @property {PendingUndo | null} pending_undo
 * @property {{action: "undo" | "redo", player: string, by: string}} [refused_undo]
 * @property {boolean} host
 * @property {boolean} seeded
 * @property {boolean} secret_revealed
 * @property {{id: string, head: string, ply: number} | null} parent
 * @property {string} [rematch]
 * @property {boolean} [open]
 * @property {string | null} problem
 */

/**
 * @typedef {object} PendingUndo
 * @property {string} id
 * @property {"undo" | "redo"} action
 * @property {string} player
 * @property {number} to_ply
 * @property {number} version
 * @property {string[]} waiting
 */

/** @typedef {{type: string, text: string, [field: string]: any}} GameEvent */

/**
 * An entry of the log. Each type of entry has further keys of its own.
 * @typedef {{version: number, ply: number, type: string, player: string | null,
 *   move: string | null, text: string, to_act: string[], outcomes: Outcome[], events: GameEvent[],
 *   [key: string]: any}} Entry
 */

/** @typedef {string | number} Outcome */

/**
 * @typedef {{move: string, label: string, phrase: string, cost: string | null, parts: string[]}} Offer
 */

/**
 * The problem with the code `outcome_needed`. `labels` and `faces` are parallel to `choices`.
 * @typedef {{purpose: string, question: string, choices: Outcome[], labels: string[],
 *   faces: (string | null)[], several: boolean}} Question
 */

/** @typedef {{move: string, value: number, labels: string[], parts: string[]}} Hint */

/**
 * @typedef {{player: string, first_ply: number, last_ply: number, loss: number, luck: number,
 *   standings: Record<string, number>}} ReviewedTurn
 * @typedef {ReviewedTurn & {labels: string[]}} TurningPoint
 * @typedef {{players: string[], unit: "evaluation" | "payoff", start: Record<string, number>,
 *   turns: ReviewedTurn[], turning_points: TurningPoint[], loss: Record<string, number>,
 *   luck: Record<string, number>}} Review
 */

export {};
