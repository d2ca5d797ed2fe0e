// The fewest payments that clear the evening, as the service finds them.

import { tally } from "../client/api.js";
import { finalTotals } from "./standings.js";

export class SettleUp {
  #asked = null;
  #answer = null;
  #sheet;
  #signal;
  #draw;

  constructor(sheet, signal, draw) {
    this.#sheet = sheet;
    this.#signal = signal;
    this.#draw = draw;
  }

  /** The payments in words, or null until they are known for the sheet as it is now. */
  get payments() {
    return this.#answer?.question === this.#question() ? this.#answer.payments : null;
  }

  refresh() {
    if (!this.#sheet.rounds.length || this.#asked === this.#question()) return;
    // A failure leaves the button that asks again, and that one reports it.
    this.ask({ mayAskForKey: false }).catch(() => null);
  }

  async ask(options) {
    const question = this.#question();
    this.#asked = question;
    const { settle_up } = await tally(JSON.parse(question), { signal: this.#signal, ...options });
    if (question !== this.#question()) return;
    this.#answer = { question, payments: settle_up.map(({ text }) => text) };
    this.#draw();
  }

  // The totals go as one round, so that an evening can be of any length.
  #question() {
    return JSON.stringify({ rounds: [finalTotals(this.#sheet, "nets")], names: this.#sheet.names });
  }
}
