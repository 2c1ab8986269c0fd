// Random moves a second through boardgame.io's server core with its memory store, and no socket.
const { Master } = require("boardgame.io/master");
const { Server } = require("boardgame.io/server");
const { createMatch } = require("boardgame.io/internal");

const LINES = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];
const game = {
  name: "tictactoe",
  setup: () => ({ marks: Array(9).fill(null) }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: { mark: ({ G, playerID }, square) => void (G.marks[square] = playerID) },
  endIf: ({ G: { marks } }) =>
    LINES.some(([a, b, c]) => marks[a] && marks[a] === marks[b] && marks[a] === marks[c]) ||
    marks.every(Boolean) || undefined,
};

const { db } = Server({ games: [game], origins: [false] });
const master = new Master(game, db, { send() {}, sendAll() {} });
let matches = 0;

async function play() {
  const id = `match${matches++}`;
  db.createMatch(id, createMatch({ game: master.game, numPlayers: 2 }));
  for (let moves = 0; ; moves++) {
    const { G, ctx, _stateID } = db.fetch(id, { state: true }).state;
    if (ctx.gameover) return moves;
    if (moves > 9) throw new Error("a move was not accepted");
    const empty = [...G.marks.keys()].filter((square) => !G.marks[square]);
    const args = [empty[Math.floor(Math.random() * empty.length)]];
    const action = { type: "MAKE_MOVE", payload: { type: "mark", args, playerID: ctx.currentPlayer } };
    await master.onUpdate(action, _stateID, id, ctx.currentPlayer);
  }
}

async function rate(seconds) {
  const start = performance.now();
  let moves = 0;
  while (performance.now() - start < seconds * 1000) moves += await play();
  return (moves * 1000) / (performance.now() - start);
}

// The first second lets the compiler warm up.
rate(1).then(() => rate(1)).then((moves) => console.log(moves));
