// Beside the table: the running scoreboard, the log of moves, and the pace.

import { h } from "../parts/dom.js";
import { capital, signed } from "../parts/people.js";
import { PACES, pace, setPace } from "./pacer.js";

const ROUNDS_SHOWN = 3;
const GOALS = {
  highest_balance: "The highest net wins.",
  highest_score: "The highest score wins.",
  lowest_score: "The lowest score wins.",
};

export const decidesByScore = (game) => game.won_by !== "highest_balance";

export function sidebar(scene, { commitment }) {
  const choices = Object.keys(PACES).map((name) =>
    h("option", { value: name, selected: name === pace() }, capital(name)),
  );
  const lines = scene.log
    .toReversed()
    .map((event) =>
      h(
        "li",
        { class: `logged-${event.type}`, "data-key": `event-${event.number}` },
        event.text,
        event.auto && " (out of time)",
      ),
    );
  return h(
    "aside",
    { class: "sidebar", "data-key": "sidebar" },
    h("section", { class: "panel" }, h("h2", {}, "Scoreboard"), scoreboard(scene)),
    h(
      "section",
      { class: "panel" },
      h("h2", {}, "Moves"),
      h("ol", { class: "log", tabindex: 0, "aria-label": "Moves, latest first" }, lines),
      h(
        "label",
        { class: "inline" },
        "Pace",
        h("select", { onchange: (event) => setPace(event.target.value) }, choices),
      ),
    ),
    h(
      "p",
      { class: "note commitment", title: commitment },
      scene.game.stacked ? "The host stacked the deck. Commitment " : "Shuffle commitment ",
      h("code", {}, commitment.slice(0, 12)),
    ),
  );
}

function scoreboard({ game, rounds }) {
  const keepsScore = game.seats[0].score !== null;
  const byScore = decidesByScore(game);
  const recent = rounds.slice(-ROUNDS_SHOWN);
  const heading = (text) => h("th", { scope: "col" }, text);
  const row = ({ seat, label, score, balance }) =>
    h(
      "tr",
      { class: seat === game.you?.seat && "you" },
      h("th", { scope: "row" }, game.winners?.includes(seat) && "★ ", h("bdi", {}, label)),
      recent.map(({ players }) =>
        h("td", {}, byScore ? players[seat].score : signed(players[seat].net)),
      ),
      keepsScore && h("td", { class: byScore && "decides" }, score),
      h("td", { class: !byScore && "decides" }, signed(balance)),
    );
  const columns = [
    "Player",
    ...recent.map(({ round }) => `R${round}`),
    keepsScore && "Score",
    "Net",
  ];
  return h(
    "table",
    { class: "scoreboard" },
    h("caption", {}, GOALS[game.won_by]),
    h("thead", {}, h("tr", {}, columns.filter(Boolean).map(heading))),
    h("tbody", {}, game.seats.map(row)),
  );
}
