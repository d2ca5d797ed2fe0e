// Cards that fly between seats and piles. They are decoration: the scene is already drawn.

import { cardBack, cardFace } from "../parts/cards.js";
import { h } from "../parts/dom.js";

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export function fly(root, event) {
  if (stillness.matches) return;
  const find = (selector) => root.querySelector(selector);
  const seat = find(`[data-seat="${event.seat}"]`);
  if (event.type === "drew") {
    const landing = find(`.hand [data-card="${event.card}"]`) ?? seat;
    send(event.card, find(`[data-pile="${event.source}"] > *`), landing);
  } else if (event.type === "swapped") {
    const given = find(`.widow [data-card="${event.card}"]`);
    send(event.card, seat, given);
    send(event.take, given, find(`.hand [data-card="${event.take}"]`) ?? seat);
  } else if (event.type === "exchanged") {
    for (const card of event.widow) send(card, seat, find(`.widow [data-card="${card}"]`));
  } else if (event.type === "discarded" || (event.type === "knocked" && !event.pat)) {
    send(event.card, seat, find('[data-pile="discard"] > *'));
  }
}

function send(card, from, to) {
  if (!from || !to) return;
  const picture = card ? cardFace(card) : cardBack();
  const flyer = h("div", { class: "flyer", "aria-hidden": "true" }, picture);
  document.body.append(flyer);
  const over = (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return {
      translate: `calc(${x + width / 2}px - 50%) calc(${y + height / 2}px - 50%)`,
      scale: element.matches(".seat") ? 0.4 : 1,
    };
  };
  const timing = { duration: 380, easing: "cubic-bezier(.3, .6, .3, 1)" };
  flyer.animate([over(from), over(to)], timing).onfinish = () => flyer.remove();
  // The card that it turns into must not be there before it.
  if (card && to.dataset.card === card) to.animate({ opacity: [0, 0] }, timing);
}
