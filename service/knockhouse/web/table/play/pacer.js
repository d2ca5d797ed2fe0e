// Bots answer within the same request, so their moves are spaced out here for people to follow.

import { sleep } from "../client/http.js";
import { device } from "../client/storage.js";
import { EMPTY, advance, remember } from "./scene.js";

export const PACES = { relaxed: 1, quick: 0.45, instant: 0 };
export const pace = () => (device.get("pace") in PACES ? device.get("pace") : "relaxed");
export const setPace = (name) => device.set("pace", name);

// How long each kind of event stays on show before the next, in milliseconds.
const DWELL = {
  round_started: 900,
  drew: 750,
  discarded: 650,
  passed: 900,
  dropped: 900,
  exchanged: 1500,
  swapped: 1200,
  widow_turned: 900,
  knocked: 1700,
  round_ended: 5000,
};
const LONGEST_REPLAY = 60;

export class Pacer {
  #show;
  #scene = EMPTY;
  #queue = [];
  #lastShown = { at: 0, dwell: 0 };

  /** `show(scene, events)` gets each scene to draw, and the events that led to it. */
  constructor(show) {
    this.#show = show;
  }

  async push(game, events) {
    this.#queue.push({ game, events });
    if (this.#queue.length > 1) return;
    while (this.#queue.length) {
      await this.#play(this.#queue[0]);
      this.#queue.shift();
    }
  }

  async #play({ game, events }) {
    const isHistory = events[0].number === 1;
    if (isHistory || events.length > LONGEST_REPLAY) {
      this.#scene = { ...events.reduce(remember, isHistory ? EMPTY : this.#scene), game };
      return this.#show(this.#scene, []);
    }

    let unshown = [];
    for (const [index, event] of events.entries()) {
      if (event.type in DWELL) {
        const wait = this.#waitBefore(event, index, game, events);
        if (wait > 0) {
          if (unshown.length) this.#show(this.#scene, unshown);
          unshown = [];
          await sleep(wait);
        }
        this.#lastShown = { at: performance.now(), dwell: DWELL[event.type] };
      }
      this.#scene = advance(this.#scene, event, events.slice(index + 1), game);
      unshown.push(event);
    }
    this.#scene = { ...this.#scene, game };
    this.#show(this.#scene, unshown);
  }

  #waitBefore(event, index, game, events) {
    const mine = event.seat === game.you?.seat && !event.auto;
    // A deal that was waited for need not wait again: everyone has seen the showdown.
    const awaited = event.type === "round_started" && !events.slice(0, index).some(endsRound);
    if (mine || awaited || document.hidden) return 0;

    // The server's clock is already running, so a replay may use only a quarter of a turn.
    const total = events.reduce((sum, { type }) => sum + (DWELL[type] ?? 0), 0);
    const allowed = game.turn?.deadline ? (game.turn_seconds * 1000) / 4 : Infinity;
    const scale = Math.min(PACES[pace()] / this.#queue.length, allowed / total);
    return this.#lastShown.at + this.#lastShown.dwell * scale - performance.now();
  }
}

const endsRound = (event) => event.type === "round_ended";
