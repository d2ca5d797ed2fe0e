// Every call that the table makes.

import { randomKey, request } from "./http.js";

const get = (path, options) => request("GET", `v1/${path}`, options);
const post = (path, body, options) => request("POST", `v1/${path}`, { body, ...options });

/** A person's own seed goes into the shuffle, so that the server alone cannot choose the deck. */
export const person = (name) => ({ name: name.trim() || undefined, client_seed: randomKey() });

export const variants = async () => (await get("variants")).variants;
export const createGame = (body, signal) => post("games", body, { signal });
export const verifyRecord = (record, signal) => post("records/verify", record, { signal });
export const settle = (kind, round, signal) => post(`${kind}/settle`, round, { signal });

/** This runs as people type, which is no time to interrupt them for a key. */
export const readCards = (cards, signal) =>
  post("hands/validate", { cards }, { signal, mayAskForKey: false });

/** One game's calls, made with whichever tokens this browser holds. */
export function gameClient(id, { seatToken, hostToken }, signal) {
  const path = `games/${id}`;
  const asSeat = { token: seatToken, signal };
  const asHost = { token: hostToken, signal };
  return {
    read: () => get(path, asSeat),
    // A retry does not wait, so that the page learns at once that the server is back.
    poll: (after, wait) =>
      get(`${path}?after=${after}&wait=${wait}`, {
        ...asSeat,
        retryPath: `v1/${path}?after=${after}`,
      }),
    join: (invite, name) =>
      post(`${path}/seats`, { invite_code: invite, ...person(name) }, { signal }),
    act: (action) => post(`${path}/actions`, action, asSeat),
    advice: () => get(`${path}/advice`, asSeat),
    record: (match) => get(`${path}/record?match=${match}`, { signal }),
    leave: (seat) => request("DELETE", `v1/${path}/seats/${seat}`, asSeat),
    addBot: (bot) => post(`${path}/seats`, bot, asHost),
    remove: (seat) => request("DELETE", `v1/${path}/seats/${seat}`, asHost),
    start: () => post(`${path}/start`, undefined, asHost),
    rematch: () => post(`${path}/rematch`, undefined, asHost),
    close: () => request("DELETE", `v1/${path}`, asHost),
  };
}
