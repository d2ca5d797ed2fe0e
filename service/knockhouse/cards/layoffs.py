"""Laying off: adding a defender's cards to the melds of the player who knocked. The ace is low.

A card can be worth more on the knocker's melds than in its holder's own, and the other way round,
so every possible set of lay-offs is tried, each with the best melds of what it leaves.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, product, takewhile
from typing import NamedTuple

from knockhouse.cards.deadwood import BIT, LOW_TO_HIGH, deadwood, mask_of, solve
from knockhouse.cards.deck import SUITS, Card
from knockhouse.cards.melds import Meld, RummyHand, arrange, low_first


class Defence(NamedTuple):
    hand: RummyHand  # The cards that the defender keeps.
    laid_off: dict[Card, int]  # Each card, in an order that is legal, and the index of its meld.


def showdown(knocker: Sequence[Card], defender: Sequence[Card]) -> tuple[RummyHand, Defence]:
    """Of the knocker's best arrangements, the one that leaves the defender the most."""
    endings = [(hand, lay_off(defender, hand.melds)) for hand in best_arrangements(knocker)]
    return max(endings, key=lambda ending: ending[1].hand.deadwood_points)


def lay_off(cards: Sequence[Card], melds: Sequence[Meld]) -> Defence:
    """The melds and lay-offs that leave the least deadwood; of equals, the fewest lay-offs."""
    chains = [(index, chain) for index, meld in enumerate(melds) for chain in _chains(meld, cards)]
    choices = {0}
    for _, chain in chains:
        starts = [mask_of(chain[:length]) for length in range(len(chain) + 1)]
        choices = {chosen | start for chosen in choices for start in starts}
    hand = mask_of(cards)
    best = min(choices, key=lambda chosen: (solve(hand ^ chosen)[0], chosen.bit_count(), chosen))

    # Runs come first, since a card that also fits a set may be what the next one needs.
    laid_off: dict[Card, int] = {}
    for index, chain in sorted(chains, key=lambda found: melds[found[0]].kind != "run"):
        for card in takewhile(lambda card: BIT[card] & best and card not in laid_off, chain):
            laid_off[card] = index
    return Defence(arrange([card for card in cards if card not in laid_off]), laid_off)


def best_arrangements(cards: Sequence[Card]) -> Iterator[RummyHand]:
    """Every arrangement that leaves the least deadwood, with each run as long as it can be."""
    least, ordered = (
        deadwood(cards),
        sorted(cards, key=low_first),
    )
    ranks = [[card for card in ordered if card[0] == rank] for rank in LOW_TO_HIGH]
    choices = [
        [*combinations(same, 4), *combinations(same, 3), ()] for same in ranks if len(same) > 2
    ]
    for sets in product(*choices):
        rest = [card for card in ordered if not any(card in chosen for chosen in sets)]
        # One suit by itself can only make runs.
        suits = [[card for card in rest if card[1] == suit] for suit in SUITS]
        if sum(map(deadwood, suits)) == least:
            runs = [run for suit in suits for run in arrange(suit).melds]
            loose = [card for card in rest if not any(card in run.cards for run in runs)]
            melds = (*runs, *(Meld("set", chosen) for chosen in sets if chosen))
            yield RummyHand(melds, tuple(loose), least)


def _chains(meld: Meld, cards: Sequence[Card]) -> list[list[Card]]:
    """For each place where a meld can grow, the cards that could go there one after another."""
    first, last = meld.cards[0], meld.cards[-1]
    if meld.kind == "set":
        return [[card] for card in cards if card[0] == first[0]]
    below = LOW_TO_HIGH[: LOW_TO_HIGH.index(first[0])][::-1]
    above = LOW_TO_HIGH[LOW_TO_HIGH.index(last[0]) + 1 :]
    ends = ([rank + first[1] for rank in ranks] for ranks in (below, above))
    return [list(takewhile(lambda card: card in cards, end)) for end in ends]
