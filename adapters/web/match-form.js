// The lobby's form: pick a game, its players and its options, and start a match or open a room.

import { post } from "./api.js";
import { button, buttonRow, fill, h, seatMark } from "./dom.js";
import {
  botsOf,
  field,
  KeyField,
  optionInput,
  optionLabel,
  optionValue,
  readTextFile,
  seatKinds,
  seedValue,
  select,
  submitting,
  undoPolicies,
} from "./form-fields.js";
import { stringify } from "./json.js";
import { enterMatch, roomFragment } from "./links.js";
import { withOutcomes } from "./manual-chance.js";
import { joinRoom } from "./room-seats.js";
import { renderInline, showRules } from "./rules-dialog.js";
import { gettext, ngettext } from "./translation.js";

/** @import { Input, Manual, Option, Server } from "./form-fields.js" */

const NAMES = ["Ana", "Bo", "Cy", "Di", "Ed", "Flo"];

/**
 * @param {Server} server
 * @param {Manual[]} manuals
 * @param {AbortSignal} signal
 * @param {HTMLElement} aside Goes under the form's last button.
 */
export function matchForm(server, manuals, signal, aside) {
  let [manual] = manuals;
  const seats = new Seats(seatKinds(server.bots), () => draw());
  const settings = new Settings();
  const key = new KeyField(server.needs_key && !server.logins);
  const chosen = h("div.chosen");
  const inRoom = h("input", { type: "radio", name: "place" });
  const seated = h("input", { type: "radio", name: "place", checked: true });
  const problem = h("p.refusal", { role: "alert" });
  const start = h("button.primary.start");
  /** @type {Record<string, any> | undefined} A room that was opened, but could not be joined yet. */
  let opened;

  /** @param {Manual} game */
  function chooseGame(game) {
    manual = game;
    const rules = button(gettext("Rules"), () => showRules(game), {
      "aria-label": gettext("Rules of {game}", { game: game.title }),
    });
    fill(chosen, h("h2", {}, game.title), rules, h("p", {}, renderInline(game.summary)));
    settings.chooseGame(game);
    seats.chooseGame(game);
  }

  /** Returns why the choices do not go together, if they do not. */
  function conflict() {
    if (!settings.manualChance) return "";
    if (inRoom.checked)
      return gettext("Chance cannot be manual in a room, where nobody may choose outcomes.");
    if (!Object.keys(botsOf(seats.seating)).length) return "";
    return gettext(
      "A bot cannot roll real dice or draw real cards. Give every seat to a person, or switch " +
        "off manual chance.",
    );
  }

  function draw() {
    seats.inRoom = inRoom.checked;
    settings.inRoom = inRoom.checked;
    start.textContent = inRoom.checked ? gettext("Open the room") : gettext("Start the match");
    problem.textContent = conflict();
  }

  async function startMatch() {
    const { seating } = seats;
    const body = {
      game: manual.id,
      players: seating.map(({ name }) => name),
      bots: botsOf(seating),
      ...(await settings.forMatch()),
    };
    const match = await withOutcomes((outcomes) =>
      post("matches", key.value, { ...body, outcomes }),
    );
    const here = (/** @type {string[]} */ players) =>
      players.filter((_, index) => seating[index].kind === "here");
    if (match) await enterMatch(match, here(match.players));
  }

  async function openRoom() {
    const { seating } = seats;
    const body = { game: manual.id, seats: seating.length, ...(await settings.forRoom()) };
    const request = stringify(body);
    if (opened?.request !== request)
      opened = { ...(await post("rooms", key.value, body)), request };
    const id = opened?.id;
    // On a site with logins, the room's page knows the only name under which a user may join.
    const seat =
      server.logins && !key.value ? null : await joinRoom(id, seating[0].name, key.value);
    if (!signal.aborted) location.hash = roomFragment(id, seat?.name);
  }

  async function send() {
    if (conflict()) throw new Error(conflict());
    await (inRoom.checked ? openRoom() : startMatch());
  }

  chooseGame(manual);
  const cards = manuals.map((each, index) => gameCard(each, index, chooseGame));
  return h(
    "form.new-match",
    { onsubmit: submitting(send, start, problem, key), oninput: draw },
    h("fieldset", {}, h("legend", {}, gettext("What shall we play?")), h("div.games", {}, cards)),
    h(
      "div.panel.setup",
      {},
      chosen,
      h(
        "fieldset.stack",
        {},
        h("legend", {}, gettext("Who plays?")),
        h(
          "div.segments",
          {},
          h("label", {}, seated, gettext("I choose the seats")),
          h("label", {}, inRoom, gettext("Others join a room")),
        ),
        seats.element,
      ),
      [settings.element, key.element, h("div.submit", {}, problem, start)],
    ),
    aside,
  );
}

/** @type {(manual: Manual, index: number, choose: (manual: Manual) => void) => HTMLElement} */
function gameCard(manual, index, choose) {
  const { id, title, summary, players } = manual;
  const [fewest, most] = [players[0], players[players.length - 1]];
  const count =
    fewest === most
      ? ngettext("{n} player", "{n} players", most)
      : gettext("{fewest} to {most} players", { fewest, most });
  const onchange = () => choose(manual);
  const checked = index === 0;
  return h(
    "label.game",
    {},
    h("input", { type: "radio", name: "game", value: id, checked, onchange, "aria-label": title }),
    h(`span.initial.seat-${index % 5}`, { "aria-hidden": "true" }, [...title][0]),
    h("b", {}, title),
    h("small", {}, count),
    h("span.summary", {}, renderInline(summary)),
  );
}

/** The players' names and who takes each seat. In a room, only the first seat is filled here. */
class Seats {
  element = h("div.seats");
  /** @type {{name: HTMLInputElement, kind: HTMLSelectElement, row: HTMLElement}[]} */
  #seats = [];
  /** @type {number[]} */
  #allowed = [];
  /** The number of seats that the person last asked for, which other games may not allow. */
  #wanted = 0;
  #kinds;
  #onchange;

  /**
   * @param {Record<string, string>} kinds
   * @param {() => void} onchange Called when the number of seats has changed.
   */
  constructor(kinds, onchange) {
    this.#kinds = kinds;
    this.#onchange = onchange;
  }

  get seating() {
    return this.#seats.map(({ name, kind }) => ({
      name: name.value.trim().normalize(),
      kind: kind.value,
    }));
  }

  /** @param {boolean} inRoom */
  set inRoom(inRoom) {
    for (const [index, { name, kind, row }] of this.#seats.entries()) {
      name.disabled = inRoom && index > 0;
      name.hidden = name.disabled;
      kind.hidden = inRoom;
      row.classList.toggle("in-room", inRoom);
    }
  }

  /** @param {Manual} manual */
  chooseGame({ players }) {
    this.#allowed = players;
    this.#resize(players.includes(this.#wanted) ? this.#wanted : players[0]);
  }

  /** @param {number} count */
  #resize(count) {
    const seats = this.#seats;
    seats.splice(count);
    while (seats.length < count) seats.push(this.#newSeat(seats.length));
    /** @type {(label: string, size?: number) => HTMLElement | null} */
    const resizer = (label, size) => {
      if (!size) return null;
      return button(label, () => {
        this.#wanted = size;
        this.#resize(size);
        seats.findLast(({ name }) => !name.hidden)?.name.focus();
      });
    };
    const more = resizer(
      gettext("Add a player"),
      this.#allowed.find((n) => n > count),
    );
    const fewer = resizer(
      gettext("One fewer"),
      this.#allowed.findLast((n) => n < count),
    );
    fill(
      this.element,
      seats.map(({ row }) => row),
      (more || fewer) && buttonRow(more, fewer),
    );
    this.#onchange();
  }

  /** @param {number} index */
  #newSeat(index) {
    const number = index + 1;
    const name = h("input", {
      value: NAMES[index] ?? `Player${number}`,
      required: true,
      maxlength: 32,
      "aria-label": gettext("Name of player {number}", { number }),
    });
    const kind = select(this.#kinds, index ? "expert" : "here", {
      "aria-label": gettext("Who is player {number}", { number }),
    });
    const note = h("span.faint", {}, index ? gettext("Free seat") : gettext("You"));
    return { name, kind, row: h("div.seat-row", {}, seatMark(index), name, kind, note) };
  }
}

/** The game's own options, and the settings that every match has. */
class Settings {
  /** @type {[Option, Input][]} */
  #options = [];
  #optionList = h("div.options");
  #undo = select(undoPolicies(), "fair");
  #host = h("input", { type: "checkbox", checked: true });
  #seed = h("input", { inputmode: "numeric", autocomplete: "off" });
  #clock = h("input", { placeholder: gettext("none"), autocomplete: "off", autocapitalize: "off" });
  #edition = h("input", { type: "file", accept: ".toml" });
  #notInRooms = [
    field(
      gettext("host"),
      this.#host,
      gettext("You can fork, export and abandon at any time, and could see every hand."),
    ),
    field(gettext("seed"), this.#seed, gettext("The same seed gives the same dice and cards.")),
  ];
  element = h(
    "details",
    {},
    h("summary", {}, gettext("Options")),
    this.#optionList,
    h(
      "div.options",
      {},
      field(
        gettext("clock"),
        this.#clock,
        gettext("10m+5s is ten minutes plus five seconds a turn. 3d/turn is three days a turn."),
      ),
      field(gettext("undo"), this.#undo, gettext("Who may take moves back.")),
      this.#notInRooms,
      field(gettext("edition"), this.#edition, gettext("A file with your own boards and cards.")),
    ),
  );

  /** @param {boolean} inRoom */
  set inRoom(inRoom) {
    for (const each of this.#notInRooms) each.hidden = inRoom;
  }

  get manualChance() {
    return this.#options.some(([{ name }, input]) => name === "chance" && input.value === "manual");
  }

  /** @param {Manual} manual */
  chooseGame({ options }) {
    this.#options = options.map((option) => [option, optionInput(option)]);
    const fields = this.#options.map(([option, input]) =>
      field(optionLabel(option), input, option.help),
    );
    fill(this.#optionList, fields);
    this.#edition.value = "";
  }

  async forRoom() {
    const file = this.#edition.files?.[0];
    const values = this.#options.map(([option, input]) => [
      option.name,
      optionValue(option, input),
    ]);
    return {
      options: Object.fromEntries(values),
      undo: this.#undo.value,
      clock: this.#clock.value.trim() || undefined,
      edition: file && (await readTextFile(file)),
    };
  }

  async forMatch() {
    return { ...(await this.forRoom()), host: this.#host.checked, seed: seedValue(this.#seed) };
  }
}
