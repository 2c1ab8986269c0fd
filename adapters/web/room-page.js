// The page of a room, in which the players meet before their match. Its address is `#room=ID`. A
// player's own page adds `&as=NAME` but no token, so it is safe to pass the address on.

import { get, messageOf } from "./api.js";
import {
  button,
  buttonRow,
  fill,
  h,
  pageHeader,
  preserveFocus,
  primaryButton,
  seatMark,
  showPage,
  sleep,
  update,
} from "./dom.js";
import { optionLabel, optionText, undoPolicies } from "./form-fields.js";
import { stringify } from "./json.js";
import { linkRows, matchFragment, roomFragment } from "./links.js";
import { getReady, getRoom, joinRoom, leaveRoom, saveRoomSeat, seatsInRoom } from "./room-seats.js";
import { showRules } from "./rules-dialog.js";
import { saveMatch } from "./saved-matches.js";
import { gettext, ngettext } from "./translation.js";

/** @import { Room, RoomSeat } from "./room-seats.js" */
/** @import { Manual } from "./form-fields.js" */

const POLL_INTERVAL = 1000;

/** @type {(link: URLSearchParams, signal: AbortSignal) => Promise<void>} */
export async function openRoom(link, signal) {
  const [id, name] = [link.get("room") ?? "", link.get("as")];
  const room = await getRoom(id, seatsInRoom(id).find((seat) => seat.name === name)?.token);
  const manual = await get(`games/${room.game}`);
  signal.throwIfAborted();
  new RoomPage(room, manual, name, signal).follow();
}

class RoomPage {
  #room;
  #manual;
  #name;
  #signal;
  #busy = false;
  /** Counts requests, so that a slow response cannot replace a newer one. */
  #requests = 0;
  #polling = Promise.resolve();
  #refusal = "";
  #status = h("h2", { tabindex: -1 });
  #players = h("ol.room-seats");
  #actions = h("div.room-actions");
  #problem = h("p.refusal", { role: "alert" });
  #invitation;
  #joinForm;

  /**
   * @param {Room} room
   * @param {Manual} manual
   * @param {string | null} name
   * @param {AbortSignal} signal
   */
  constructor(room, manual, name, signal) {
    this.#room = room;
    this.#manual = manual;
    this.#name = name;
    this.#signal = signal;
    this.#joinForm = this.#createJoinForm();
    this.#invitation = h(
      "section.panel",
      {},
      linkRows([[gettext("Send this link to the others"), roomFragment(room.id)]]),
    );
    const rules = button(gettext("Rules"), () => showRules(manual));
    showPage(
      h(
        "main.lobby.room",
        {},
        pageHeader(manual.title, rules),
        h("section.panel", {}, h("div", { role: "status" }, this.#status), [
          this.#players,
          this.#problem,
          this.#actions,
        ]),
        this.#invitation,
        h("section.panel", {}, h("h2", {}, gettext("Settings")), settings(room, manual)),
        h("p.faint", {}, fairness()),
      ),
    );
    this.#draw();
  }

  /** Keeps the page up to date. A hidden tab does so too, so that its title can call the player. */
  async follow() {
    while (this.#room.status === "open") {
      await sleep(POLL_INTERVAL);
      if (this.#signal.aborted) return;
      this.#polling = this.#refresh();
      await this.#polling;
    }
  }

  /** @returns {RoomSeat | undefined} */
  get #seat() {
    const { id, you } = this.#room;
    const name = you ?? this.#name;
    const kept = seatsInRoom(id).find((seat) => seat.name === name);
    return kept ?? (you ? { id, name: you, token: null } : undefined);
  }

  async #refresh() {
    if (this.#busy) return;
    const request = ++this.#requests;
    let failure = "";
    try {
      const room = await getRoom(this.#room.id, this.#seat?.token);
      if (request === this.#requests) this.#room = room;
    } catch (error) {
      failure = messageOf(error);
    }
    if (request === this.#requests && !this.#signal.aborted)
      preserveFocus(() => this.#draw(failure), this.#status, ".room-actions .primary");
  }

  /** @param {() => Promise<unknown>} action */
  async #run(action) {
    if (this.#busy) return;
    this.#busy = true;
    this.#requests++;
    await this.#polling; // Leaving ends the token that a request in flight may still need.
    this.#refusal = await action().then(() => "", messageOf);
    this.#busy = false;
    if (!this.#signal.aborted) await this.#refresh();
  }

  #createJoinForm() {
    const { id, login } = this.#room;
    const name = h("input", { required: true, maxlength: 32, value: login, readonly: !!login });
    const join = async () => {
      this.#name = (await joinRoom(id, name.value.trim().normalize())).name;
      if (!this.#signal.aborted) history.replaceState(null, "", roomFragment(id, this.#name));
    };
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      this.#run(join);
    };
    const label = h("label", {}, h("b", {}, gettext("Your name")), name);
    return h("form.link", { onsubmit }, label, h("button.primary", {}, gettext("Join")));
  }

  #draw(failure = "") {
    const [room, seat] = [this.#room, this.#seat];
    if (seat && room.status !== "open") saveRoomSeat({ ...seat, settled: true });
    if (seat && room.status === "started") return this.#goToTable(seat);
    const status = statusText(room, seat);
    const called = seat && mayGetReady(room, seat);
    document.title = `${called ? "\u25cf " : ""}${status} \u2013 ${this.#manual.title}`;
    update(this.#status, status);
    update(this.#players, seatList(room, seat));
    update(this.#problem, failure || this.#refusal);
    this.#invitation.hidden = room.status !== "open" || isFull(room);
    if (seat || room.status !== "open" || isFull(room)) update(this.#actions, this.#buttons());
    else if (!this.#joinForm.isConnected) fill(this.#actions, this.#joinForm, this.#buttons());
  }

  #buttons() {
    const [room, seat] = [this.#room, this.#seat];
    if (room.status === "closed") return h("a", { href: "#" }, gettext("To the lobby"));
    if (!seat) {
      const own = seatsInRoom(room.id).map(({ name }) =>
        h("a", { href: roomFragment(room.id, name) }, gettext("Go on as {name}", { name })),
      );
      const watch = h("a", { href: matchFragment(room.id) }, gettext("Watch the match"));
      return buttonRow(own, room.status === "started" && watch);
    }
    // These handlers outlive a redraw, so they read the room and the seat when they are called.
    /** @param {(seat: RoomSeat) => Promise<unknown>} action */
    const handler = (action) => () => this.#run(() => action(this.#seat ?? seat));
    const ready = handler((own) => getReady(own, this.#room));
    return buttonRow(
      mayGetReady(room, seat) && primaryButton(gettext("I am ready"), ready),
      button(gettext("Leave the room"), handler(leaveRoom)),
    );
  }

  /** @param {RoomSeat} seat */
  #goToTable({ token }) {
    const { id, game, players } = this.#room;
    const address = matchFragment(id, [token]);
    saveMatch({ id, game, players, address });
    location.replace(address);
  }
}

/** @param {Room} room */
const isFull = (room) => room.players.length === room.seats;
/** @type {(room: Room, seat: RoomSeat) => boolean} */
const mayGetReady = (room, { name }) =>
  room.status === "open" && isFull(room) && !room.ready.includes(name);

/** @type {(room: Room, seat?: RoomSeat) => string} */
function statusText(room, seat) {
  if (room.status === "closed") return room.reason;
  if (room.status === "started") return gettext("The match has begun");
  const free = room.seats - room.players.length;
  if (free) return ngettext("Waiting for {n} more player", "Waiting for {n} more players", free);
  if (!seat) return gettext("The room is full");
  return mayGetReady(room, seat)
    ? gettext("Everybody is here")
    : gettext("Waiting for the others to get ready");
}

/** @type {(room: Room, seat?: RoomSeat) => HTMLElement[]} */
function seatList({ seats, players, ready }, own) {
  return Array.from({ length: seats }, (_, index) => {
    const name = players[index];
    if (!name) return h("li.faint", {}, seatMark(index), gettext("Free seat"));
    return h(
      "li",
      {},
      seatMark(index),
      h("b", {}, name === own?.name ? gettext("{name} (you)", { name }) : name),
      ready.includes(name) && h("span.badge", {}, gettext("Ready")),
    );
  });
}

/** @type {(room: Room, manual: Manual) => HTMLElement} */
function settings({ clock, undo, options, edition_name }, manual) {
  const changed = manual.options.filter(
    (option) =>
      option.name in options && stringify(options[option.name]) !== stringify(option.default),
  );
  const rows = [
    [gettext("clock"), clock ?? gettext("none")],
    [gettext("undo"), undoPolicies()[undo]],
    ...(edition_name ? [[gettext("edition"), edition_name]] : []),
    ...changed.map((option) => [optionLabel(option), optionText(option, options[option.name])]),
  ];
  return h(
    "dl",
    {},
    rows.map(([name, value]) => [h("dt", {}, name), h("dd", {}, value)]),
  );
}

const fairness = () =>
  gettext(
    "Each player's browser adds a random text to the server's secret, so that nobody can choose " +
      "the dice or the cards. When the match ends, your browser checks every roll and draw.",
  );
