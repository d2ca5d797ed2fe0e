// A game's length and clock, in words.

import { plural } from "./people.js";

const UNITS = [
  [86400, "day"],
  [3600, "hour"],
  [60, "minute"],
  [1, "second"],
];

export function duration(seconds) {
  const [size, unit] = UNITS.find(([size]) => seconds % size === 0);
  return plural(seconds / size, unit);
}

/** What a guest agrees to by sitting down. */
export function terms({ rounds, target, turn_seconds: seconds }) {
  const length = target
    ? `The game ends when someone reaches ${target}, or after ${plural(rounds, "round")}.`
    : `The game lasts ${plural(rounds, "round")}.`;
  return `${length} ${seconds ? `You have ${duration(seconds)} for each turn.` : "There is no clock."}`;
}

export function progress({ round, rounds, target }) {
  const length = round ? `Round ${round} of ${rounds}` : plural(rounds, "round");
  return target ? `${length}, or to ${target}` : length;
}
