// Each variant has a calculator. These are the inputs in which they differ, and the request.

export const CALCULATORS = {
  knock_poker: { path: "poker", drops: true, pat: true, dealer: true, example: "Kh Kd 4s 4c 10h" },
  knock_rummy: { path: "rummy", counts: true, dealer: true, example: "7h 8h 9h …, or a count" },
  gin_rummy: {
    path: "gin",
    counts: true,
    layOffs: true,
    example: "7h 8h 9h …, or a count after lay-offs",
  },
  whiskey_poker: { path: "whiskey", dealer: true, example: "Kh Kd 4s 4c 10h" },
};

/** With no knock, a round of Gin Rummy scores nothing, whatever the hands were. */
const isDead = ({ variant, round }) => variant.name === "gin_rummy" && round.knocker === "nobody";

export const hasDropped = (sheet, player) =>
  Boolean(CALCULATORS[sheet.variant.name].drops) && sheet.hand(player).dropped;

export const showsHand = (sheet, player) =>
  !sheet.hand(player).out && !hasDropped(sheet, player) && !isDead(sheet);

export const needsUpcard = (sheet) => sheet.rules.style === "oklahoma" && !isDead(sheet);

/** A knocker who has big gin holds one card more. */
export function mostCards(sheet, player) {
  const bigGin = (sheet.rules.big_gin_bonus ?? null) !== null && sheet.chosen("knocker") === player;
  return sheet.handSize + (bigGin ? 1 : 0);
}

export function requestFor(sheet, entry) {
  const { round, playing, names } = sheet;
  const calculator = CALCULATORS[sheet.variant.name];
  const seatOf = (role) =>
    sheet.chosen(role) === null ? null : playing.indexOf(sheet.chosen(role));
  const melds = round.melds.split(/[,;/]/).filter((meld) => meld.trim());
  const hasMelds = calculator.layOffs && !isDead(sheet) && melds.length > 0;
  return {
    players: playing.map((player) => ({ name: names[player], ...handFor(player, sheet, entry) })),
    knocker: seatOf("knocker"),
    dealer: calculator.dealer && seatOf("dealer"),
    knocker_drew: calculator.pat && !round.pat,
    knocker_melds: hasMelds ? melds : undefined,
    upcard: needsUpcard(sheet) ? round.upcard : undefined,
    rules: isDead(sheet) ? {} : sheet.rules,
  };
}

function handFor(player, sheet, entry) {
  if (hasDropped(sheet, player)) return { dropped: true };
  const count = isDead(sheet) ? 0 : entry.countOf(player);
  return count === null ? { cards: entry.cardsOf(player) } : { deadwood_points: count };
}
