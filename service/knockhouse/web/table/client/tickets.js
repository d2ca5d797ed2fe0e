// A ticket is what this browser holds for one game: { id, seatToken, hostToken, invite }.
//
// The tab's copy wins, so that two tabs can sit at one table. The device's outlives the tab.

import { device, tab } from "./storage.js";

const KEPT = 20;
const all = (shelf) => shelf.get("tickets") ?? [];
const find = (shelf, id) => all(shelf).find((ticket) => ticket.id === id);

export const ticketInTab = (id) => find(tab, id);
export const ticketFor = (id) => find(tab, id) ?? find(device, id);
export const latestTicket = () => all(tab)[0] ?? all(device)[0];

export function keepTicket(ticket) {
  for (const shelf of [tab, device]) {
    if (!find(shelf, ticket.id)) shelf.set("tickets", [ticket, ...all(shelf)].slice(0, KEPT));
  }
}

export function dropTicket({ seatToken }) {
  for (const shelf of [tab, device]) {
    shelf.set(
      "tickets",
      all(shelf).filter((ticket) => ticket.seatToken !== seatToken),
    );
  }
}

/** The commitment as first seen. It proves something only if it was seen before the cards were. */
export function firstCommitment({ id, match, commitment }) {
  const seen = device.get("commitments") ?? [];
  const first = seen.find((entry) => entry.id === id && entry.match === match);
  if (!first) device.set("commitments", [{ id, match, commitment }, ...seen].slice(0, KEPT));
  return first?.commitment ?? commitment;
}
