// The sums behind a score sheet. `part` is "nets" or "scores".

/** Everyone's totals after each round, starting with the zeros before the first. */
export function runningTotals({ names, rounds }, part) {
  const totals = [names.map(() => 0)];
  for (const { result } of rounds) {
    totals.push(totals.at(-1).map((total, player) => total + (result[part][player] ?? 0)));
  }
  return totals;
}

export const finalTotals = (sheet, part) => runningTotals(sheet, part).at(-1);

/** The total that decides the evening. Different games' scores do not add up, but nets do. */
export function measureOf({ rounds }) {
  const all = (test) => rounds.every(test);
  if (all(({ variant }) => variant === "gin_rummy")) {
    return { part: "scores", goal: "The highest score wins." };
  }
  if (all(({ result }) => result.rules.winner_by === "score")) {
    return { part: "scores", goal: "The lowest score wins." };
  }
  return { part: "nets", goal: "The highest net wins." };
}
