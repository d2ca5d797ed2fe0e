// What is wrong with the open round, in the players' words. Faults are worked out afresh for each
// drawing, so one that has been mended is gone.
//
// A fault is { place, text }. Its place is a player, or "knocker", "upcard", "melds" or "round".

import { cardLabel } from "../parts/cards.js";
import { listOf, plural } from "../parts/people.js";
import { CALCULATORS, hasDropped, mostCards, needsUpcard, showsHand } from "./calculators.js";
import { MOST_ROUNDS } from "./sheet.js";

/** With `complete`, what is missing counts too. */
export function faultsOf(sheet, entry, complete) {
  const showing = sheet.playing.filter((player) => showsHand(sheet, player));
  const ofHand = (player) =>
    handFaults(player, showing, sheet, entry, complete).map((text) => ({ place: player, text }));
  return [...roundFaults(sheet), ...(complete ? omissions(sheet) : []), ...showing.flatMap(ofHand)];
}

function handFaults(player, showing, sheet, entry, complete) {
  const name = sheet.names[player];
  const count = entry.countOf(player);
  if (count > 10 * sheet.handSize) {
    return [`${name} cannot have ${count} deadwood in ${sheet.handSize} cards.`];
  }
  const reading = entry.readingOf(player);
  if (!reading || count !== null) return [];

  const { cards, misreadings } = reading;
  const faults = [...new Set(misreadings)];
  for (const card of new Set(cards)) {
    const holders = showing.filter((other) => entry.cardsOf(other).includes(card));
    const names = listOf(holders.map((holder) => sheet.names[holder]));
    const all = holders.length > 2 ? "all" : "both";
    if (holders.length > 1) faults.push(`${names} ${all} have the ${cardLabel(card)}.`);
    if (cards.indexOf(card) !== cards.lastIndexOf(card)) {
      faults.push(`${name} has the ${cardLabel(card)} twice.`);
    }
  }
  const tooFew = complete && !misreadings.length && cards.length < sheet.handSize;
  if (tooFew || cards.length > mostCards(sheet, player)) {
    faults.push(`${name} has ${plural(cards.length, "card")}, but a hand is ${sheet.handSize}.`);
  }
  return faults;
}

function roundFaults(sheet) {
  const { title, min_seats: fewest, max_seats: most } = sheet.variant;
  const knocker = sheet.chosen("knocker");
  const dropper = sheet.playing.find((player) => hasDropped(sheet, player));
  const faults = [];
  const add = (place, text) => faults.push({ place, text });
  if (sheet.playing.length > most) {
    add("round", `${title} is for ${most} players at most. Mark who sits out.`);
  }
  if (sheet.playing.length < fewest) add("round", `${title} needs ${fewest} players.`);
  if (sheet.index >= MOST_ROUNDS) {
    add("round", `A sheet holds ${MOST_ROUNDS} rounds. Export this one, and start a new evening.`);
  }
  if (knocker !== null && hasDropped(sheet, knocker)) {
    add("knocker", `${sheet.names[knocker]} cannot both knock and drop.`);
  }
  if (sheet.round.knocker === "nobody" && dropper !== undefined) {
    add("knocker", `${sheet.names[dropper]} can drop only after a knock.`);
  }
  return faults;
}

function omissions(sheet) {
  const noKnocker = sheet.chosen("knocker") === null && sheet.round.knocker !== "nobody";
  const noUpcard = needsUpcard(sheet) && !sheet.round.upcard.trim();
  return [
    noKnocker && { place: "knocker", text: "Say who knocked, or choose Nobody." },
    noUpcard && { place: "upcard", text: "In Oklahoma, the first upcard sets the knock limit." },
  ].filter(Boolean);
}

/** The faults behind a refusal to settle, if it is about the round. */
export function refusalFaults({ code, errors = [] }, sheet) {
  const knocker = sheet.chosen("knocker");
  const name = sheet.names[knocker];
  const pointer = errors[0]?.pointer ?? "";
  const player = sheet.playing[pointer.match(/^\/players\/(\d)/)?.[1]];
  const fault = (place, text) => [{ place, text }];

  if (pointer.startsWith("/upcard")) return fault("upcard", "Give one card, such as 5s or 5♠.");
  if (pointer.startsWith("/knocker_melds")) {
    const how = "with a comma between them, and they must leave little enough deadwood to knock";
    return fault("melds", `These must be sets and runs of ${name}’s cards, ${how}.`);
  }
  if (code === "knock_above_limit") {
    const limit = needsUpcard(sheet)
      ? "the upcard allows"
      : `the limit of ${sheet.rules.knock_limit}`;
    const hasMelds = CALCULATORS[sheet.variant.name].layOffs && sheet.round.melds.trim();
    const lead = hasMelds ? "With the melds above, " : "";
    return fault(knocker, `${lead}${name} has more deadwood than ${limit}, and so cannot knock.`);
  }
  if (player === undefined) return [];
  const check = CALCULATORS[sheet.variant.name].counts ? "cards or count" : "cards";
  return fault(player, `${sheet.names[player]} cannot have had this hand. Check the ${check}.`);
}
