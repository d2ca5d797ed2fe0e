"""Wild cards by brute force. It shares nothing with the code that it checks."""

from functools import cache
from itertools import combinations, combinations_with_replacement

from tests.reference.poker import CATEGORIES, VALUES, worth
from tests.reference.rummy import RANKS, points

FIVE_OF_A_KIND = len(CATEGORIES)


def worth_of_five(cards):
    if len({card[0] for card in cards}) == 1:
        return FIVE_OF_A_KIND, VALUES[cards[0][0]]
    return worth(cards)


def best_poker_worth(naturals, wilds):
    """Every choice of natural cards to play, with every choice of ranks for the wild ones."""
    return max(
        _best_filling(kept)
        for count in range(max(5 - wilds, 0), 6)
        for kept in combinations(sorted(naturals), count)
    )


@cache
def _best_filling(kept):
    # A wild card's suit matters only for a flush, so each tries the first card's before the others.
    suits = sorted("cdhs", key=lambda suit: suit != (kept or ["2c"])[0][1])
    hands = []
    for ranks in combinations_with_replacement(RANKS, 5 - len(kept)):
        five = list(kept)
        for rank in ranks:
            five.append(next((rank + s for s in suits if rank + s not in five), rank + "c"))
        hands.append(five)
    return max(map(worth_of_five, hands))


@cache
def every_meld(ace_high):
    """All sets and runs in a pack, each as its cards in order."""
    line = RANKS + "A" * ace_high
    sets = [
        [r + s for s in suits] for r in RANKS for n in (3, 4) for suits in combinations("cdhs", n)
    ]
    runs = [
        [rank + suit for rank in line[start:end]]
        for suit in "cdhs"
        for start in range(len(line))
        for end in range(start + 3, min(start + 13, len(line)) + 1)
    ]
    return {tuple(meld): "set" for meld in sets} | {tuple(meld): "run" for meld in runs}


def least_deadwood(naturals, wilds, ace_high, wild_points):
    """Every meld in the pack, with every choice of which of its cards are the natural ones."""
    melds = {
        (own, len(meld) - count)
        for meld in every_meld(ace_high)
        for count in range(max(len(meld) - wilds, 1), len(meld) + 1)
        for own in combinations(sorted(set(meld) & set(naturals)), count)
    }

    @cache
    def least(cards, spare):
        if not cards:
            return spare * wild_points
        totals = [points(cards[:1]) + least(cards[1:], spare)]
        for own, needed in melds:
            if own[0] == cards[0] and needed <= spare and set(own) <= set(cards):
                rest = list(cards)
                for card in own:
                    rest.remove(card)
                totals.append(least(tuple(rest), spare - needed))
        return min(totals)

    return least(tuple(sorted(naturals)), wilds)
