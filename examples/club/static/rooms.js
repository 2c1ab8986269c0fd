// Opens and lists rooms through ludocore's API. The club's cookie says who is asking. Joining a
// room, and checking the dice afterwards, are left to ludocore's table.

const { play, site } = document.documentElement.dataset;
const form = /** @type {HTMLFormElement} */ (document.querySelector("#new-room"));

/** @type {(body?: object) => Promise<any>} */
async function rooms(body) {
  const headers = { "Content-Type": "application/json" };
  const post = body && { method: "POST", headers, body: JSON.stringify(body) };
  const response = await fetch(`${play}/api/v1/rooms`, post);
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.detail);
  return answer;
}

/** @type {(tag: string, children: (Node | string)[], properties?: object) => HTMLElement} */
function element(tag, children, properties = {}) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** @param {Error} error */
const complain = (error) => document.querySelector("#problem")?.replaceChildren(error.message);

async function openRoom() {
  const { game, seats, clock } = Object.fromEntries(new FormData(form));
  const { id } = await rooms({ game, seats: Number(seats), clock: clock || null });
  location.assign(`${site}/rooms/${id}`);
}

/** @param {{id: string, game: string, players: string[], seats: number}} room */
function roomItem({ id, game, players, seats }) {
  const text = `${game}: ${players.join(", ")} (${players.length} of ${seats})`;
  return element("li", [element("a", [text], { href: `${site}/rooms/${id}` })]);
}

async function showRooms() {
  const items = (await rooms()).rooms.map(roomItem);
  const none = element("li", ["No room is open."]);
  const list = element("ul", items.length ? items : [none], { id: "rooms" });
  const shown = document.querySelector("#rooms");
  if (!list.isEqualNode(shown)) shown?.replaceWith(list);
}

async function poll() {
  await showRooms().catch(complain);
  setTimeout(poll, 1000);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  openRoom().catch(complain);
});
poll();
