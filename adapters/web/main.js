// The fragment says what to show: `#match=ID&token=TOKEN`, or else the lobby.

import { button, fill, h } from "./dom.js";
import { lobby } from "./lobby.js";
import { table } from "./table.js";

let visit;

async function show() {
  visit?.abort();
  const { signal } = (visit = new AbortController());
  const link = new URLSearchParams(location.hash.slice(1));
  for (const open of document.querySelectorAll("dialog")) open.close();
  const page = link.get("match") ? table(link.get("match"), link.getAll("token"), signal) : lobby();
  const shown = await page.catch(failure);
  if (signal.aborted) return;
  fill(document.getElementById("page"), shown);
  scrollTo(0, 0);
}

function failure(refusal) {
  return h(
    "main.notice",
    {},
    h("h1", {}, "This table cannot be opened"),
    h("p", { role: "alert" }, refusal.message),
    h("p.buttons", {}, button("Try again", show), h("a", { href: "#" }, "To the lobby")),
  );
}

addEventListener("hashchange", show);
show();
