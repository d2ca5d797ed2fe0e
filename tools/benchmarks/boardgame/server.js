// node server.js PORT
const { Server } = require("boardgame.io/server");
const { game } = require("./game");

const address = { host: "127.0.0.1", port: Number(process.argv[2]) };
// What it calls a port is handed to Node.js's listen(), which also takes an address.
Server({ games: [game], origins: [] }).run({ port: address });
