// Follows a game by long polls, and hands on each event once, in order.

import { sleep } from "./http.js";

// Short, because a connection that has died looks just like a poll with nothing to say.
const WAIT_SECONDS = 5;

export class Feed {
  #client;
  #deliver;
  #version = 0;

  /** `deliver(game, events)` gets the game, and the events since the last delivery. */
  constructor(client, deliver) {
    this.#client = client;
    this.#deliver = deliver;
  }

  /** Ends only by throwing: the game is gone, the seat is lost, or the client's signal aborted. */
  async run() {
    for (;;) {
      const after = this.#version;
      const pause = sleep(1000);
      const reply = await this.#readPast(after);
      // A store that was restored from a backup is behind us, so start again from its first event.
      if (reply.game.version < after) this.#version = 0;
      else this.offer(reply);
      // A server may answer at once with nothing, as it does while it shuts down.
      if (!reply.events.length) await pause;
    }
  }

  /** An action's reply and a poll bring the same events. Whichever comes first is used. */
  offer({ game, events }) {
    const fresh = events.filter((event) => event.number > this.#version);
    const complete = this.#version + fresh.length === game.version;
    if (!fresh.length || !complete) return;
    this.#version = game.version;
    this.#deliver(game, fresh);
  }

  async #readPast(after) {
    let reply = await this.#client.poll(after, WAIT_SECONDS);
    const events = [...reply.events];
    while (reply.has_more) {
      reply = await this.#client.poll(events.at(-1).number, 0);
      events.push(...reply.events);
    }
    return { game: reply.game, events };
  }
}
