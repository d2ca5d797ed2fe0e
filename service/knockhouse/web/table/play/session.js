// One visit to a game: what the player has chosen on screen, and what they can ask the server for.

import { gameClient } from "../client/api.js";
import { Feed } from "../client/feed.js";
import { dropTicket, firstCommitment, keepTicket } from "../client/tickets.js";
import { confirmFirst } from "../parts/dialogs.js";
import { clearProblem, showProblem } from "../parts/notices.js";
import { botNames } from "../parts/people.js";
import { showAdvice } from "./hint.js";
import { Pacer } from "./pacer.js";
import { verifyShuffle } from "./verify.js";

export class Session {
  scene = null;
  selected = null;
  #sending = false;
  #awaitedVersion = 0;
  #ticket;
  #signal;
  #client;
  #feed;
  #draw;
  #variants;

  /** `draw(events)` is called whenever there is something new to show. */
  constructor(ticket, variants, signal, draw) {
    this.#ticket = ticket;
    this.#variants = variants;
    this.#signal = signal;
    this.#draw = draw;
    this.#client = gameClient(ticket.id, ticket, signal);
    this.isHost = Boolean(ticket.hostToken);
    this.invite = ticket.invite;
    const pacer = new Pacer((scene, events) => this.#show(scene, events));
    this.#feed = new Feed(this.#client, (game, events) => pacer.push(game, events));
  }

  follow() {
    return this.#feed.run();
  }

  /** True from a click until its result is on screen, so that a second click does nothing. */
  get busy() {
    return this.#sending || this.scene.game.version < this.#awaitedVersion;
  }

  select = (card) => {
    this.selected = card;
    this.#draw();
  };

  act = (action) => {
    // The version keeps a delayed move from landing in a later turn. `ready` and `resume` go
    // without, as other people's events may rightly come first.
    const isMove = !["ready", "resume"].includes(action.type);
    const expected_version = isMove ? this.scene.game.version : undefined;
    return this.#send(async () => {
      const reply = await this.#client.act({ ...action, expected_version });
      this.#feed.offer(reply);
      return reply;
    });
  };

  hint = async () => {
    const { game } = this.scene;
    const advice = await this.#send(() => this.#client.advice());
    // The clock may end the turn while the advice is on its way, or being read.
    const current = () => this.scene.game.version === game.version;
    if (!advice || !current()) return;
    const best = advice.actions[0].action;
    if (best.card) this.select(best.card);
    if ((await showAdvice(advice, game)) && current()) await this.act(best);
  };

  // The host's replies show no hand, so what these cause is left for the feed to bring.
  start = () => this.#send(() => this.#client.start());
  rematch = () => this.#send(() => this.#client.rematch());
  remove = ({ seat }) => this.#send(() => this.#client.remove(seat));
  addBot = (bot) => {
    const [name] = botNames(this.scene.game.seats.map((seat) => seat.name));
    return this.#send(() => this.#client.addBot({ bot, name }));
  };

  verify = () =>
    this.#send(() => verifyShuffle(this.#client, this.scene.game, this.commitment, this.#signal));

  leave = async () => {
    const waiting = this.scene.game.status === "waiting";
    const closes = waiting && this.isHost;
    const effect = waiting
      ? "Your seat opens for someone else."
      : "A bot takes your seat for good.";
    if (!(await confirmFirst("Leave this table?", closes ? "It closes for everyone." : effect)))
      return;
    // Stop following first: the open poll would be refused once the token is void.
    dropTicket(this.#ticket);
    location.hash = "#/";
    await new Promise((resolve) => this.#signal.addEventListener("abort", resolve));
    const client = gameClient(this.#ticket.id, this.#ticket);
    const leaving = closes ? client.close() : client.leave(this.scene.game.you.seat);
    await leaving.catch((problem) => {
      if (problem.code === "game_not_found") return; // A retry finds it already closed.
      keepTicket(this.#ticket);
      showProblem(problem);
    });
  };

  #show(scene, events) {
    if (this.#signal.aborted) return;
    const { game } = scene;
    this.scene = scene;
    this.variant = this.#variants.find(({ name }) => name === game.variant);
    this.commitment = firstCommitment(game);
    if (!game.you?.legal_actions.some(({ card }) => card === this.selected)) this.selected = null;
    if (!events.length) this.#awaitedVersion = 0; // The feed has started afresh.
    this.#draw(events);
  }

  async #send(work) {
    if (this.busy) return;
    this.#sending = true;
    clearProblem();
    this.#draw();
    const reply = await work().catch(showProblem);
    this.#awaitedVersion = reply?.game?.version ?? 0;
    this.#sending = false;
    if (!this.#signal.aborted) this.#draw();
    return reply;
  }
}
