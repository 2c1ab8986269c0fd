// The start page: pick a game, its options and its players, or return to a saved match.

import { get, post } from "./api.js";
import {
  button,
  buttonRow,
  confirmDialog,
  fill,
  formatList,
  h,
  seatMark,
  showPage,
} from "./dom.js";
import { field, optionInput, optionValue, readTextFile, seedValue, select } from "./form-fields.js";
import { enterMatch } from "./links.js";
import { withOutcomes } from "./manual-chance.js";
import { renderInline, showRules } from "./rules-dialog.js";
import { forgetMatch, savedMatches } from "./saved-matches.js";

const NAMES = ["Ana", "Bo", "Cy", "Di", "Ed", "Flo"];
const PEOPLE = { here: "Plays here", away: "Plays by link" };
const BOTS = {
  random: "Bot: random (easy)",
  greedy: "Bot: greedy",
  mcts: "Bot: mcts (thinks ahead)",
  expert: "Bot: expert (the strongest)",
};
const UNDO = { fair: "fair: by consent", free: "free: anything goes", never: "never" };

export async function showLobby(signal) {
  const { games, bots } = await get("games");
  const manuals = await Promise.all(games.map(({ id }) => get(`games/${id}`)));
  signal.throwIfAborted();
  const kinds = {
    ...PEOPLE,
    ...Object.fromEntries(bots.map((bot) => [bot, BOTS[bot] ?? `Bot: ${bot}`])),
  };
  const seats = [];
  const seatList = h("div.seats");
  const optionList = h("div.options");
  const undo = select(UNDO, "fair");
  const host = h("input", { type: "checkbox", checked: true });
  const seed = h("input", { inputmode: "numeric", autocomplete: "off" });
  const clock = h("input", { placeholder: "none", autocomplete: "off", autocapitalize: "off" });
  const edition = h("input", { type: "file", accept: ".toml" });
  const key = h("input", { type: "password", autocomplete: "off" });
  const keyField = field(
    "The server's key",
    key,
    "This server starts matches only for those who know it.",
  );
  const problem = h("p.refusal", { role: "alert" });
  const start = h("button.primary.start", {}, "Start the match");
  let manual, options;

  function chooseGame(chosen) {
    manual = chosen;
    options = manual.options.map((option) => [option, optionInput(option)]);
    fill(
      optionList,
      options.map(([{ name, help }, input]) => field(name.replaceAll("_", " "), input, help)),
    );
    edition.value = "";
    setSeatCount(manual.players.includes(seats.length) ? seats.length : manual.players[0]);
  }

  function setSeatCount(count) {
    seats.splice(count);
    while (seats.length < count) seats.push(newSeat(seats.length, kinds));
    const more = manual.players.find((n) => n > count);
    const fewer = manual.players.findLast((n) => n < count);
    fill(
      seatList,
      seats.map(({ name, kind }, index) => h("div.seat-row", {}, seatMark(index), name, kind)),
      buttonRow(
        more && button("Add a player", () => (setSeatCount(more), seats.at(-1).name.focus())),
        fewer && button("One fewer", () => (setSeatCount(fewer), seats.at(-1).name.focus())),
      ),
    );
  }

  async function submit(event) {
    event.preventDefault();
    start.disabled = true;
    problem.textContent = "";
    try {
      const seating = seats.map(({ name, kind }) => [name.value.trim().normalize(), kind.value]);
      const settings = {
        game: manual.id,
        players: seating.map(([name]) => name),
        bots: Object.fromEntries(seating.filter(([, kind]) => !(kind in PEOPLE))),
        options: Object.fromEntries(
          options.map(([option, input]) => [option.name, optionValue(option, input)]),
        ),
        undo: undo.value,
        clock: clock.value.trim() || undefined,
        host: host.checked,
        seed: seedValue(seed),
        edition: edition.files[0] && (await readTextFile(edition.files[0])),
      };
      const match = await withOutcomes((outcomes) =>
        post("matches", key.value.trim(), { ...settings, outcomes }),
      );
      const isHere = (_, index) => seating[index][1] === "here";
      if (match) await enterMatch(match, match.players.filter(isHere));
    } catch (error) {
      problem.textContent = error.message;
      if (error.code === "bad_key") {
        problem.textContent = key.value
          ? "That is not the server's key."
          : "This server needs its key.";
        keyField.hidden = false;
        key.focus();
      }
    }
    start.disabled = false;
  }

  keyField.hidden = true;
  chooseGame(manuals[0]);
  const cards = manuals.map((each) => gameCard(each, each === manual, chooseGame));
  const page = h(
    "main.lobby",
    {},
    h("h1", {}, h("img", { src: "table/icon.svg", alt: "" }), "ludocore"),
    h(
      "form",
      { onsubmit: submit },
      h("fieldset", {}, h("legend", {}, "What shall we play?"), h("div.games", {}, cards)),
      h("fieldset", {}, h("legend", {}, "Who plays?"), seatList),
      h(
        "details",
        {},
        h("summary", {}, "Options"),
        optionList,
        h(
          "div.options",
          {},
          field("clock", clock, "10m+5s is ten minutes plus five seconds a turn; or try 3d/turn"),
          field("undo", undo, "who may take moves back"),
          field(
            "host",
            host,
            "you can fork, export and abandon at any time, and could see every hand",
          ),
          field("seed", seed, "the same seed gives the same dice and cards"),
          field("edition", edition, "a file with your own boards and cards"),
        ),
      ),
      keyField,
      problem,
      start,
    ),
    savedMatchList(manuals),
    h("footer.faint", {}, "Programs can play too: see ", h("a", { href: "docs" }, "the API"), "."),
  );
  showPage(page);
}

function gameCard(manual, checked, chooseGame) {
  const [fewest, most] = [manual.players[0], manual.players.at(-1)];
  return h(
    "div.game",
    {},
    h(
      "label",
      {},
      h("input", {
        type: "radio",
        name: "game",
        value: manual.id,
        checked,
        onchange: () => chooseGame(manual),
      }),
      h("b", {}, manual.title),
      h("span.summary", {}, renderInline(manual.summary)),
    ),
    h(
      "p",
      {},
      h("span.faint", {}, fewest === most ? `${most} players` : `${fewest} to ${most} players`),
      button("Rules", () => showRules(manual), { "aria-label": `Rules of ${manual.title}` }),
    ),
  );
}

function newSeat(index, kinds) {
  const value = NAMES[index] ?? `Player${index + 1}`;
  return {
    name: h("input", {
      value,
      required: true,
      maxlength: 32,
      "aria-label": `Name of player ${index + 1}`,
    }),
    kind: select(kinds, index ? "expert" : "here", { "aria-label": `Who is player ${index + 1}` }),
  };
}

function savedMatchList(manuals) {
  const rows = savedMatches().map(({ id, game, players, address }) => {
    const title = manuals.find((manual) => manual.id === game)?.title ?? game;
    const drop = async () => {
      const consequence =
        `This browser will forget its links to ${title} with ${formatList(players)}. ` +
        "Unless you have a copy of your link, you lose your seat.";
      if (!(await confirmDialog("Forget this match?", consequence, "Forget it", "Keep it"))) return;
      forgetMatch(id);
      row.remove();
    };
    const row = h(
      "li",
      {},
      h("a", { href: address }, h("b", {}, title), ` with ${formatList(players)}`),
      button("Forget", drop),
    );
    return row;
  });
  return (
    rows.length > 0 && h("section.earlier", {}, h("h2", {}, "Your matches"), h("ul", {}, rows))
  );
}
