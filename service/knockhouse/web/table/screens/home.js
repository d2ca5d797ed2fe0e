// The first screen: one click to play against bots.

import { person } from "../client/api.js";
import { latestTicket } from "../client/tickets.js";
import { cardFace } from "../parts/cards.js";
import { showRules } from "../parts/dialogs.js";
import { h, render } from "../parts/dom.js";
import { nameField, once } from "../parts/forms.js";
import { botNames, friendlyBot } from "../parts/people.js";
import { openTable } from "./new-table.js";

const QUICK_GAMES = {
  knock_poker: {
    pitch: "Five cards and no betting. Knock when you think that you are ahead.",
    cards: ["Ts", "Js", "Qs", "Ks", "As"],
    bots: 3,
  },
  knock_rummy: {
    pitch: "Build sets and runs, shed your deadwood, and knock at ten or less.",
    cards: ["7h", "8h", "9h", "Qc", "Qd", "Qs"],
    bots: 1,
    // With no limit, two players do best to knock at once, which makes a dull game.
    rules: { knock_limit: 10 },
  },
};

export function homeScreen({ root, signal, variants }) {
  const name = nameField();
  const latest = latestTicket();

  function tile(variant) {
    const { pitch, cards = [], bots = 1, rules } = QUICK_GAMES[variant.name] ?? {};
    const play = once(() => {
      const rivals = botNames([name.value()]).slice(0, bots);
      const players = [
        person(name.value().trim() || "Guest"),
        ...rivals.map((name) => ({ name, bot: friendlyBot(variant) })),
      ];
      return openTable({ variant: variant.name, players, rules, rounds: 3, hints: true }, signal);
    });
    const about = { class: "button", "aria-label": `Rules of ${variant.title}` };
    return h(
      "section",
      { class: "tile" },
      h("div", { class: "spread", "aria-hidden": "true" }, cards.map(cardFace)),
      h("h2", {}, variant.title),
      h("p", {}, pitch ?? variant.summary[0]),
      h(
        "div",
        { class: "actions" },
        h("button", { class: "button primary", onclick: play }, `Play ${variant.title}`),
        h("button", { ...about, onclick: () => showRules(variant) }, "Rules"),
      ),
    );
  }

  const way = (href, title, text) =>
    h("a", { class: "way", href }, h("strong", {}, title), h("span", {}, text));
  render(
    root,
    h(
      "div",
      { class: "page home" },
      h(
        "header",
        { class: "hero" },
        h("h1", { tabindex: -1, "data-start": true }, "Draw, discard, ", h("em", {}, "knock.")),
        h("p", {}, "Pick a game, and the bots will deal you in."),
        name.element,
      ),
      h("div", { class: "tiles" }, variants.map(tile)),
      h(
        "div",
        { class: "ways" },
        latest && way(`#/game/${latest.id}`, "Back to your table", "Your seat is as you left it."),
        way("#/new", "Play with friends", "Choose seats and rules, and send a link."),
        way("#/score", "Score real cards", "Enter the hands, and see who pays whom."),
      ),
    ),
  );
}
