// A game like Knock Rummy for boardgame.io: four hidden hands, and a draw and a discard each turn.
const { INVALID_MOVE } = require("boardgame.io/core");

const SEATS = 4;
const DECK = [..."23456789TJQKA"].flatMap((rank) => [..."cdhs"].map((suit) => rank + suit));

const game = {
  name: "draw-and-discard",
  disableUndo: true,
  setup: ({ random }) => {
    const stock = random.Shuffle(DECK);
    const hands = Array.from({ length: SEATS }, () => stock.splice(0, 7));
    return { hands, pile: stock.splice(0, 1), stock };
  },
  playerView: ({ G, playerID }) => ({
    hand: G.hands[playerID],
    cardCounts: G.hands.map((hand) => hand.length),
    discardTop: G.pile.at(-1),
    stockCount: G.stock.length,
  }),
  moves: {
    draw: {
      client: false,
      move: ({ G, playerID, random }) => {
        if (G.hands[playerID].length !== 7) return INVALID_MOVE;
        if (!G.stock.length) G.stock = random.Shuffle(G.pile.splice(0, G.pile.length - 1));
        G.hands[playerID].push(G.stock.pop());
      },
    },
    discard: {
      client: false,
      move: ({ G, playerID, events }, card) => {
        const hand = G.hands[playerID];
        if (hand.length !== 8 || !hand.includes(card)) return INVALID_MOVE;
        G.pile.push(...hand.splice(hand.indexOf(card), 1));
        events.endTurn();
      },
    },
  },
};

module.exports = { game, SEATS };
