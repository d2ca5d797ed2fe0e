// An evening's score sheet: its players, its rounds, and the round that is being entered.
// Every change is written to the browser's storage at once.
//
// Players go by their index. A round is what was entered and, once it is scored, its `result`.

import { device } from "../client/storage.js";
import { rulesValue, STANDARD_RULES } from "../parts/house-rules.js";

export const MOST_PLAYERS = 6;
export const MOST_ROUNDS = 200;

const NO_HAND = { text: "", dropped: false, out: false };
// `knocker` is a player, "nobody", or "" until it is chosen.
const UNPLAYED = { hands: [], knocker: "", pat: false, upcard: "", melds: "", result: null };

export class Sheet {
  #variants;
  #onChange;
  #saved;

  constructor(variants, onChange) {
    this.#variants = variants;
    this.#onChange = onChange;
    this.load();
  }

  load() {
    const next = {
      ...UNPLAYED,
      variant: this.#variants[0].name,
      rules: STANDARD_RULES,
      dealer: "",
    };
    // `mending` is { index, round } while a scored round is open. `next` waits meanwhile.
    const blank = { players: 2, typedNames: [], rounds: [], next, mending: null };
    this.#saved = device.get("sheet") ?? blank;
  }

  #save(changes) {
    this.#saved = { ...this.#saved, ...changes };
    device.set("sheet", this.#saved);
    this.#onChange();
  }

  get variants() {
    return this.#variants;
  }

  get rounds() {
    return this.#saved.rounds;
  }

  typedName(player) {
    return this.#saved.typedNames[player] ?? "";
  }

  /** Everyone's names, none of them blank and no two alike. */
  get names() {
    const names = [];
    for (let player = 0; player < this.#saved.players; player++) {
      // A letter, as a number would run into the amounts in payments. There is room for a suffix.
      const name = this.typedName(player)
        .replace(/[\s\p{Cc}]+/gu, " ")
        .trim()
        .normalize();
      const plain = name || `Player ${"ABCDEF"[player]}`;
      let label = plain;
      for (let count = 2; names.includes(label); count++) label = `${plain} (${count})`;
      names.push(label);
    }
    return names;
  }

  /** Someone who has played a round stays on the sheet. */
  get fewestPlayers() {
    const played = this.rounds.map(({ result }) =>
      result.nets.findLastIndex((net) => net !== null),
    );
    return Math.max(1, ...played) + 1;
  }

  setPlayers(count) {
    this.#save({ players: count });
  }

  rename(player, name) {
    const typed = (_, other) => (other === player ? name : this.typedName(other));
    this.#save({ typedNames: Array.from({ length: MOST_PLAYERS }, typed) });
  }

  // What follows is about the round that is open.

  get round() {
    return this.#saved.mending?.round ?? this.#saved.next;
  }

  get index() {
    return this.#saved.mending?.index ?? this.rounds.length;
  }

  get isMending() {
    return this.#saved.mending !== null;
  }

  get variant() {
    return this.variantOf(this.round);
  }

  variantOf(round) {
    return this.#variants.find(({ name }) => name === round.variant);
  }

  get rules() {
    return rulesValue(this.variant, this.round.rules);
  }

  /** The players who are not sitting out. */
  get playing() {
    return [...this.names.keys()].filter((player) => !this.hand(player).out);
  }

  get handSize() {
    const sizes = this.variant.hand_sizes;
    const size = sizes.find(({ players }) => players >= this.playing.length) ?? sizes.at(-1);
    return size.card_count;
  }

  /** The player who is the round's `knocker` or `dealer`, or null. */
  chosen(role) {
    return this.playing.find((player) => String(player) === this.round[role]) ?? null;
  }

  hand(player) {
    return this.round.hands[player] ?? NO_HAND;
  }

  edit(changes) {
    const round = { ...this.round, ...changes };
    this.#save(this.isMending ? { mending: { index: this.index, round } } : { next: round });
  }

  editHand(player, changes) {
    const hand = (_, other) => ({ ...this.hand(other), ...(other === player && changes) });
    this.edit({ hands: Array.from({ length: MOST_PLAYERS }, hand) });
  }

  /** Opens the scored round at `index`, or with null the next round. */
  mend(index) {
    if (index === null) return this.#save({ mending: null });
    const round = this.rounds[index];
    // Whoever came later was not in it.
    const hand = (_, player) =>
      (round.result.nets[player] ?? null) === null
        ? { ...NO_HAND, out: true }
        : (round.hands[player] ?? NO_HAND);
    const hands = Array.from({ length: MOST_PLAYERS }, hand);
    this.#save({ mending: { index, round: { ...round, hands } } });
  }

  record({ players, rules }) {
    const byPlayer = (part) =>
      this.names.map((_, player) => players[this.playing.indexOf(player)]?.[part] ?? null);
    const result = { nets: byPlayer("net"), scores: byPlayer("score"), rules };
    const rounds = this.rounds.toSpliced(this.index, 1, { ...this.round, result });
    this.#save({
      rounds,
      mending: null,
      next: this.isMending ? this.#saved.next : this.#following(),
    });
  }

  /** The same game, rules and players, with the deal passed on. */
  #following() {
    const { playing } = this;
    const dealer = this.chosen("dealer");
    const next = dealer === null ? "" : playing[(playing.indexOf(dealer) + 1) % playing.length];
    const hands = this.names.map((_, player) => ({ ...NO_HAND, out: this.hand(player).out }));
    return { ...this.round, ...UNPLAYED, hands, dealer: String(next) };
  }

  removeRound() {
    this.#save({ rounds: this.rounds.toSpliced(this.index, 1), mending: null });
  }

  /** Keeps the players, the game and the rules. */
  startAfresh() {
    this.#save({ rounds: [], mending: null, next: { ...this.#saved.next, ...UNPLAYED } });
  }
}
