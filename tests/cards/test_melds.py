import random

import pytest

from knockhouse.cards.deadwood import deadwood
from knockhouse.cards.deck import DECK, without
from knockhouse.cards.melds import arrange, best_discard, discard_and_arrange
from tests.reference import rummy as reference

ace_rules = pytest.mark.parametrize("ace_high", [False, True])


def meld_heavy(chance, size):
    """Cards from a few neighbouring ranks, so that sets and runs compete, across the ace too."""
    start, width = chance.randrange(13), chance.randint(max(3, size // 3), max(7, size // 2))
    ranks = (reference.RANKS * 2)[start : start + width]
    return chance.sample([rank + suit for rank in ranks for suit in "cdhs"], size)


def check_arrangement(cards, ace_high):
    hand = arrange(cards, ace_high)
    assert hand.deadwood_points == reference.least_deadwood(cards, ace_high), cards
    assert hand.deadwood_points == reference.points(hand.deadwood) == deadwood(cards, ace_high)
    melded = [card for meld in hand.melds for card in meld.cards]
    assert sorted([*melded, *hand.deadwood]) == sorted(cards)
    for meld in hand.melds:
        assert frozenset(meld.cards) in reference.every_meld(cards, ace_high)
        assert (meld.kind == "set") == (meld.cards[0][0] == meld.cards[1][0])


@ace_rules
def test_melds_match_brute_force(ace_high):
    chance = random.Random(1)
    for _ in range(4000):
        check_arrangement(meld_heavy(chance, chance.choice([6, 7, 8, 10, 10, 11])), ace_high)
    for size in range(1, 21):
        for _ in range(10):
            check_arrangement(chance.sample(DECK, size), ace_high)
            check_arrangement(meld_heavy(chance, size), ace_high)


@ace_rules
def test_best_discards_match_brute_force(ace_high):
    chance = random.Random(2)
    for _ in range(2000):
        cards = meld_heavy(chance, chance.choice([7, 8, 11]))
        keep = chance.choice([None, cards[0]])
        left = {
            card: reference.least_deadwood([held for held in cards if held != card], ace_high)
            for card in cards
            if card != keep
        }
        assert left[best_discard(cards, ace_high, keep)] == min(left.values()), cards


@ace_rules
def test_a_large_hands_discard_is_the_highest_of_the_best(ace_high):
    chance = random.Random(3)
    hands = [meld_heavy(chance, size) for size in range(12, 21) for _ in range(30)]
    hands += [chance.sample(DECK, size) for size in range(12, 21) for _ in range(10)]
    # Every card in a set, and a hand whose suits all leave the most that they can.
    hands += [[r + s for r in ranks for s in "cdh"] for ranks in ("2468", "2468TQ")]
    hands += [[r + s for r in "KQT97" for s in "cdhs"]]
    for cards in hands:
        high_first = sorted(cards, key=lambda c: (reference.RANKS.index(c[0]), c[1]), reverse=True)
        best = min(high_first, key=lambda card: deadwood(set(cards) - {card}, ace_high))
        hand, rest = discard_and_arrange(cards, ace_high), arrange(without(cards, best), ace_high)
        assert (hand.discard, hand.melds, hand.deadwood) == (best, rest.melds, rest.deadwood), cards


@ace_rules
def test_every_holding_of_one_suit(ace_high):
    for held in range(1, 1 << 13):
        cards = [rank + "h" for at, rank in enumerate(reference.RANKS) if held >> at & 1]
        if len(cards) <= 7 or held % 16 == 15:
            check_arrangement(cards, ace_high)


def test_of_equal_discards_the_highest_goes():
    assert best_discard(["Td", "Kc", "Qh", "2s"]) == "Kc"


def test_a_single_card_is_its_own_discard():
    assert best_discard(["2s"]) == "2s"
