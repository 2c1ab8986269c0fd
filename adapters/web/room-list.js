// The lobby's list of rooms: those in which this browser has a seat, and those that anybody may join.

import { get, isRefusal } from "./api.js";
import { h, poll, preserveFocus, update } from "./dom.js";
import { matchFragment, roomFragment } from "./links.js";
import { getRoom, roomSeats, saveRoomSeat } from "./room-seats.js";
import { saveMatch } from "./saved-matches.js";
import { formatList, gettext, ngettext } from "./translation.js";

/** @import { Server } from "./form-fields.js" */
/** @import { Room, RoomSeat } from "./room-seats.js" */

const POLL_INTERVAL = 3000;

/**
 * @param {Server} server
 * @param {(game: string) => string} titleOf
 * @param {AbortSignal} signal
 */
export async function roomList({ needs_key, spectators, logins }, titleOf, signal) {
  const heading = h("h2", { tabindex: -1 }, gettext("Open rooms"));
  const list = h("ul.rows");
  const section = h("section.rooms.panel", { hidden: true }, heading, list);
  let listed = logins || (spectators && !needs_key);

  /** @returns {Promise<Room[]>} */
  async function publicRooms() {
    try {
      return listed ? (await get("rooms")).rooms : [];
    } catch (error) {
      listed = !isRefusal(error, 401, 403);
      return [];
    }
  }

  async function refresh() {
    const unsettled = roomSeats().filter(({ settled }) => !settled);
    const [rooms, ...kept] = await Promise.all([publicRooms(), ...unsettled.map(ownRoom)]);
    const own = kept.filter((room) => room !== undefined);
    const others = rooms.filter(
      ({ id, players, seats }) => players.length < seats && !own.some((room) => room.id === id),
    );
    const rows = [...own, ...others].map((room) => row(room, titleOf(room.game)));
    section.hidden = !rows.length;
    if (!signal.aborted) preserveFocus(() => update(list, rows), heading, ".rooms h2");
  }

  await refresh();
  poll(refresh, POLL_INTERVAL, signal);
  return section;
}

/**
 * Returns a seat's room while it is open. If its match has begun, that joins "Your matches".
 * @param {RoomSeat} seat
 * @returns {Promise<Room | undefined>}
 */
async function ownRoom(seat) {
  try {
    const room = await getRoom(seat.id, seat.token);
    if (room.status === "open") return room.you ? room : undefined;
    if (room.status === "started") keepMatch(seat, room);
  } catch (error) {
    if (!isRefusal(error, 401, 404)) return;
    // The server erases a room after a day, but the room's match may well be running.
    if (seat.room) keepMatch(seat, JSON.parse(seat.room));
  }
  saveRoomSeat({ ...seat, settled: true });
}

/** @type {(seat: RoomSeat, room: Room) => void} */
function keepMatch({ id, token }, { game, players }) {
  saveMatch({ id, game, players, address: matchFragment(id, [token]) });
}

/** @type {(room: Room, title: string) => HTMLElement} */
function row({ id, players, seats, clock, you }, title) {
  const free = seats - players.length;
  const name = players.length
    ? gettext("{game} with {players}", { game: title, players: formatList(players) })
    : title;
  const details = [
    free ? ngettext("{n} free seat", "{n} free seats", free) : gettext("The room is full"),
    clock,
    id.slice(0, 6),
  ];
  return h(
    "li",
    {},
    h(
      "div",
      {},
      h("a", { href: roomFragment(id, you), "data-key": `room ${id} ${you}` }, name),
      h("small", {}, details.filter(Boolean).join(" \u00b7 ")),
    ),
    you && h("span.badge", {}, gettext("You are {player}", { player: you })),
  );
}
