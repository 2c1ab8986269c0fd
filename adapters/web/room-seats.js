// The seats that this browser takes in rooms. For each seat it makes a random text, which becomes
// part of the match's secret, and keeps the room's receipt before it reveals that text.

import { getText, post } from "./api.js";
import { randomText } from "./hashes.js";
import { parse } from "./json.js";
import { readList, writeList } from "./storage.js";
import { gettext } from "./translation.js";
import { entropyHash, receiptOf } from "./verification.js";

/**
 * @typedef {object} RoomSeat
 * @property {string} id The id of the room and of its match.
 * @property {string} name
 * @property {string | null} token It is null for a player who is logged in.
 * @property {string} [text] It is missing if a player who is logged in joined in another browser.
 * @property {string} [receipt]
 * @property {string} [room] The room as JSON, as it was when the receipt was kept.
 * @property {boolean} [settled] Whether the room is known to have started or closed.
 */
/** @typedef {Record<string, any>} Room A room as the API describes it, and in `json` as it was sent. */

const STORAGE_KEY = "ludocore rooms";
const MAX_SAVED = 60;

/** @param {string} id */
const roomPath = (id) => `rooms/${encodeURIComponent(id)}`;

/** @returns {RoomSeat[]} */
export const roomSeats = () => readList(STORAGE_KEY);
/** @param {string} id */
export const seatsInRoom = (id) => roomSeats().filter((seat) => seat.id === id);

/** @param {RoomSeat} seat */
const allBut = ({ id, name }) => roomSeats().filter((it) => it.id !== id || it.name !== name);
/** @param {RoomSeat} seat */
export const saveRoomSeat = (seat) =>
  writeList(STORAGE_KEY, [seat, ...allBut(seat)].slice(0, MAX_SAVED));

/** @param {string} id */
export function forgetRoomSeats(id) {
  const rest = roomSeats().filter((seat) => seat.id !== id);
  writeList(STORAGE_KEY, rest);
}

/** @type {(id: string, token?: string | null) => Promise<Room>} */
export async function getRoom(id, token) {
  const json = await getText(roomPath(id), token);
  return { ...parse(json), json };
}

/** @type {(id: string, name: string, key?: string) => Promise<RoomSeat>} */
export async function joinRoom(id, name, key) {
  const text = randomText();
  const room = await post(`${roomPath(id)}/join`, key, { name, entropy_hash: entropyHash(text) });
  const seat = { id, name: room.you, token: room.token, text };
  saveRoomSeat(seat);
  return seat;
}

/**
 * Keeps the receipt of the room as the player sees it, and then reveals the seat's text.
 * @type {(seat: RoomSeat, room: Room) => Promise<void>}
 */
export async function getReady(seat, room) {
  const receipt = receiptOf(room.json, room.commitment, room.entropy_hashes);
  const ownHash = room.entropy_hashes[room.players.indexOf(seat.name)];
  if (ownHash !== (seat.text ? entropyHash(seat.text) : null))
    throw new Error(
      gettext("This browser does not have the random text of your seat. Leave, and join again."),
    );
  if (receipt !== room.receipt)
    throw new Error(gettext("The server's receipt does not match the room that it shows."));
  // A server that has seen the text could choose a new room to suit it, so one receipt is final.
  if (seat.receipt && seat.receipt !== receipt)
    throw new Error(gettext("The room has changed since you got ready. Leave, and join again."));
  // The server would refuse a stale receipt too, but only after it had seen the text.
  if ((await getRoom(seat.id, seat.token)).receipt !== receipt)
    throw new Error(gettext("The players have just changed, so you are not ready yet."));
  saveRoomSeat({ ...seat, receipt, room: room.json });
  await post(`${roomPath(seat.id)}/ready`, seat.token, { entropy: seat.text, receipt });
}

/** @param {RoomSeat} seat */
export async function leaveRoom(seat) {
  await post(`${roomPath(seat.id)}/leave`, seat.token);
  writeList(STORAGE_KEY, allBut(seat));
}
