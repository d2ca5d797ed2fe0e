// Picks a screen from the URL's fragment, which the browser never sends to a server.

import * as api from "./client/api.js";
import { hooks } from "./client/http.js";
import { askForApiKey } from "./parts/dialogs.js";
import { h } from "./parts/dom.js";
import { clearProblem, showConnection } from "./parts/notices.js";
import { gameScreen } from "./screens/game.js";
import { homeScreen } from "./screens/home.js";
import { joinScreen } from "./screens/join.js";
import { messageScreen } from "./screens/message.js";
import { newTableScreen } from "./screens/new-table.js";
import { scoreScreen } from "./screens/score.js";

const ROUTES = [
  [/^#\/new$/, newTableScreen],
  [/^#\/score$/, scoreScreen],
  [/^#\/join\/(\w+)\/([\w-]+)$/, joinScreen],
  [/^#\/game\/(\w+)$/, gameScreen],
  [/^/, homeScreen],
];

hooks.onConnection = showConnection;
hooks.askForApiKey = askForApiKey;
const variants = api.variants();
let visit = new AbortController();

async function route() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  // Each visit has its own root, so a screen that has been left cannot draw over the next.
  const root = h("div", { class: "screen" });
  document.querySelector("main").replaceChildren(root);
  document.title = "Knockhouse";
  clearProblem();
  showConnection(true);
  scrollTo(0, 0);

  const [pattern, screen] = ROUTES.find(([pattern]) => pattern.test(location.hash));
  const parameters = location.hash.match(pattern).slice(1);
  try {
    await screen({ root, signal, variants: await variants }, ...parameters);
  } catch (error) {
    if (!signal.aborted) messageScreen(root, error);
  }
}

addEventListener("hashchange", route);
route();
