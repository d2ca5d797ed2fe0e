// The countdown to a deadline. It only shows the time: the server acts when that runs out.

import { serverNow } from "../client/http.js";
import { h } from "../parts/dom.js";

const URGENT_SECONDS = 10;

export function clock(deadline) {
  if (!deadline) return null;
  return update(h("span", { class: "clock", role: "timer", "data-deadline": deadline }));
}

/** Keeps the clocks under `root` running, and calls `onUrgent` as each turns urgent. */
export function runClocks(root, signal, onUrgent) {
  const timer = setInterval(() => {
    for (const element of root.querySelectorAll(".clock")) {
      const wasUrgent = element.matches(".urgent");
      if (update(element).matches(".urgent") && !wasUrgent) onUrgent(URGENT_SECONDS);
    }
  }, 250);
  signal.addEventListener("abort", () => clearInterval(timer));
}

function update(element) {
  const left = Math.max(0, Math.ceil((Date.parse(element.dataset.deadline) - serverNow()) / 1000));
  const [hours, minutes] = [Math.floor(left / 3600), Math.floor(left / 60) % 60];
  const seconds = String(left % 60).padStart(2, "0");
  element.textContent = hours ? `${hours} h ${minutes} min` : `${minutes}:${seconds}`;
  element.classList.toggle("urgent", left <= URGENT_SECONDS);
  return element;
}
