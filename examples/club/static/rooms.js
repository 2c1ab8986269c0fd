// Opens, lists and joins rooms through ludocore's API. The club's cookie says who is asking.
// This runs in the browser because a player's text must stay secret from the server until `ready`.

const { play, site, member } = document.documentElement.dataset;
const $ = (selector) => document.querySelector(selector);
const hex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
const kept = (id, what) => `${member}/${id}/${what}`; // The name of an item in `localStorage`.

async function api(path, body) {
  const headers = { "Content-Type": "application/json" };
  const post = body && { method: "POST", headers, body: JSON.stringify(body) };
  const response = await fetch(`${play}/api/v1/rooms${path}`, post);
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.detail);
  return answer;
}

function element(tag, child, properties = {}) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(child);
  return node;
}

const complain = (error) => ($("#problem").textContent = error.message);

async function poll(refresh) {
  await refresh().catch(complain);
  setTimeout(poll, 1000, refresh);
}

async function join(id) {
  // A browser can hash only over HTTPS or on localhost. Elsewhere the member joins without a text.
  if (!crypto.subtle) return api(`/${id}/join`, { name: member });
  const text = hex(crypto.getRandomValues(new Uint8Array(16)));
  const hash = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  await api(`/${id}/join`, { name: member, entropy_hash: hex(new Uint8Array(hash)) });
  localStorage.setItem(kept(id, "text"), text);
}

function ready(room) {
  localStorage.setItem(kept(room.id, "receipt"), JSON.stringify(room));
  const entropy = localStorage.getItem(kept(room.id, "text"));
  return api(`/${room.id}/ready`, { entropy, receipt: room.receipt });
}

async function openRoom(form) {
  const { game, seats, clock } = Object.fromEntries(new FormData(form));
  const { id } = await api("", { game, seats: Number(seats), clock: clock || null });
  await join(id);
  location.assign(`${site}/rooms/${id}`);
}

async function showRooms() {
  const items = (await api("")).rooms.map(({ id, game, players, seats }) => {
    const text = `${game}: ${players.join(", ")} (${players.length} of ${seats})`;
    return element("li", element("a", text, { href: `${site}/rooms/${id}` }));
  });
  const list = element("ul", "", { id: "rooms" });
  list.replaceChildren(...(items.length ? items : [element("li", "No room is open.")]));
  if (!list.isEqualNode($("#rooms"))) $("#rooms").replaceWith(list);
}

async function showRoom(id) {
  const room = await api(`/${encodeURIComponent(id)}`);
  if (room.status === "started") return location.replace(`${site}/matches/${id}`);
  const [open, full] = [room.status === "open", room.players.length === room.seats];
  const line = (name) => element("li", room.ready.includes(name) ? `${name} is ready` : name);
  $("#title").textContent = `${room.game}, ${room.clock ?? "without a clock"}`;
  $("#players").replaceChildren(...room.players.map(line));
  $("#status").textContent = room.reason ?? (full ? "The room is full." : "Waiting for players.");
  offer("#join", open && !full && !room.you, () => join(id));
  offer("#ready", open && full && room.you && !room.ready.includes(room.you), () => ready(room));
  offer("#leave", open && room.you, () => api(`/${id}/leave`, {}));

  function offer(button, possible, action) {
    const onclick = () => action().then(() => showRoom(id)).catch(complain);
    Object.assign($(button), { hidden: !possible, onclick });
  }
}

function showProof(id) {
  const [text, receipt] = ["text", "receipt"].map((what) => localStorage.getItem(kept(id, what)));
  if (!text || !receipt) return;
  $("#proof a").href = URL.createObjectURL(new Blob([receipt]));
  $("#proof code").textContent = text;
  $("#proof samp").textContent = JSON.parse(receipt).receipt;
  $("#proof").hidden = false;
}

$("#new-room")?.addEventListener("submit", (event) => {
  event.preventDefault();
  openRoom(event.target).catch(complain);
});
if ($("#rooms")) poll(showRooms);
if ($("#room")) poll(() => showRoom($("#room").dataset.id));
if ($("#proof")) showProof($("#proof").dataset.id);
