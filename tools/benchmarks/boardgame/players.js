// node players.js PORT TABLES MOVES
// Says "seated", waits for a line, makes that many moves at each table, and says "played".
const { randomUUID } = require("node:crypto");
const { once } = require("node:events");
const { Client } = require("boardgame.io/client");
const { SocketIO } = require("boardgame.io/multiplayer");
const { game, SEATS } = require("./game");

const [port, tables, moves] = process.argv.slice(2).map(Number);

function reaches(client, version) {
  return new Promise((resolve) => {
    const check = (state) => state?._stateID >= version && resolve();
    client.onState = check;
    check(client.getState());
  });
}

async function seat() {
  const [matchID, clients] = [randomUUID(), []];
  for (let number = 0; number < SEATS; number++) {
    const socketOpts = { transports: ["websocket"], forceNew: true };
    const multiplayer = SocketIO({ server: `127.0.0.1:${port}`, socketOpts });
    const playerID = String(number);
    const client = Client({ game, numPlayers: SEATS, multiplayer, matchID, playerID, debug: false });
    client.subscribe((state) => client.onState?.(state));
    client.start();
    await reaches(client, 0);
    clients.push(client);
  }
  return clients;
}

async function play(clients) {
  for (let version = 1; version <= moves; version++) {
    const mover = clients[clients[0].getState().ctx.currentPlayer];
    if (version % 2) mover.moves.draw();
    else mover.moves.discard(mover.getState().G.hand[0]);
    await Promise.all(clients.map((client) => reaches(client, version)));
  }
}

(async () => {
  const seated = await Promise.all(Array.from({ length: tables }, seat));
  console.log("seated");
  await once(process.stdin, "data");
  await Promise.all(seated.map(play));
  console.log("played");
  process.exit();
})();
