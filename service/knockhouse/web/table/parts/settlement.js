// A settled round: the hands shown, and who pays whom. Games and the calculators share this shape.

import { h } from "./dom.js";
import { groupedHand } from "./hand.js";
import { avatar, signed, tag } from "./people.js";

export function verdict({ outcome, knocker, players }) {
  const endings = {
    knocker_won: "and the knock held.",
    knocker_tied: "but was tied.",
    knocker_lost: "but was beaten.",
  };
  if (knocker === null) return "Nobody knocked.";
  return `${players[knocker].name} knocked, ${endings[outcome] ?? "and the round ended."}`;
}

export function settlementView({ players, winners, knocker, transfers }, yourSeat) {
  const row = (player, seat) =>
    h(
      "li",
      { class: ["result", winners.includes(seat) && "winner"] },
      h(
        "div",
        { class: "who" },
        avatar({ name: player.name, seat }),
        h("bdi", { class: "name" }, player.name),
        h(
          "span",
          { class: "tags" },
          seat === yourSeat && tag("You"),
          winners.includes(seat) && tag("Winner", "gold"),
          seat === knocker && tag("Knocked", "knock"),
        ),
      ),
      player.dropped
        ? h("p", { class: "note" }, "Dropped")
        : groupedHand(player.cards ?? [], player),
      h(
        "p",
        { class: ["net", player.net > 0 && "gain", player.net < 0 && "loss"] },
        signed(player.net),
        "score" in player && h("small", {}, `scores ${player.score}`),
      ),
    );
  const payments = transfers.map(({ text }) => h("li", {}, text));
  return [
    h("ul", { class: "results", "aria-label": "Hands" }, players.map(row)),
    h(
      "section",
      { class: "payments" },
      h("h3", {}, "Who pays whom"),
      payments.length ? h("ul", {}, payments) : h("p", {}, "Nobody pays anything."),
    ),
  ];
}
