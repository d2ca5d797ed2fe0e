import random
from collections import Counter

import pytest

from knockhouse.cards import melds, wild_melds
from knockhouse.cards.wilds import wild_cards
from tests.reference import wild_cards as reference
from tests.reference.rummy import RANKS, points


def deal(chance, size):
    """From two packs and a few neighbouring ranks, so that melds compete for the cards."""
    start, width = chance.randrange(13), chance.choice([1, 2, 3, 5, 7, 13])
    suits = chance.sample("cdhs", chance.choice([1, 2, 4, 4]))
    pack = [rank + suit for rank in (RANKS * 2)[start : start + width] for suit in suits]
    jokers = min(chance.choice([0, 1, 1, 1, 2, 2, 3, 5, 6]), size)
    return chance.sample(pack * 2, min(size - jokers, 2 * len(pack))) + ["Jk"] * jokers


def least(cards, wild, ace_high, wild_points):
    naturals = [card for card in cards if card not in wild]
    return reference.least_deadwood(naturals, len(cards) - len(naturals), ace_high, wild_points)


def check_layout(hand, cards, wild, ace_high, wild_points):
    melded = [card for meld in hand.melds for card in meld.cards]
    assert Counter([*melded, *hand.deadwood]) == Counter(cards)
    assert [used.card for used in hand.wilds] == [card for card in melded if card in wild]
    stand_ins = iter(hand.wilds)
    for meld in hand.melds:
        meant = tuple(next(stand_ins).stands_for if card in wild else card for card in meld.cards)
        assert reference.every_meld(ace_high)[meant] == meld.kind
        assert set(meld.cards) - wild
    loose = [wild_points if card in wild else points([card]) for card in hand.deadwood]
    assert hand.deadwood_points == sum(loose)


def cases(seed, count, sizes):
    chance = random.Random(seed)
    for _ in range(count):
        cards = deal(chance, chance.choice(sizes))
        wild = wild_cards(chance.choice([[], [], cards[:1]]))
        rules = {"ace_high": chance.random() < 0.5, "wild_points": chance.choice([0, 3, 15, 50])}
        yield cards, wild, rules


def test_melds_match_brute_force():
    for cards, wild, rules in [*cases(1, 900, range(1, 12)), *cases(2, 40, range(12, 21))]:
        hand = wild_melds.arrange(cards, wild, **rules)
        assert hand.deadwood_points == least(cards, wild, **rules), (cards, wild, rules)
        check_layout(hand, cards, wild, **rules)
        assert wild_melds.arrange(cards[::-1], wild, **rules) == hand


def test_best_discards_match_brute_force():
    for cards, wild, rules in cases(3, 150, range(1, 11)):
        rests = {card: cards[:at] + cards[at + 1 :] for at, card in enumerate(cards)}
        left = {card: least(rest, wild, **rules) for card, rest in rests.items()}
        hand = wild_melds.arrange(cards, wild, discard=True, **rules)
        assert hand.deadwood_points == left[hand.discard] == min(left.values()), (cards, rules)
        check_layout(hand, rests[hand.discard], wild, **rules)
        equals = [card for card in left if left[card] == left[hand.discard] and card not in wild]
        if equals:
            assert hand.discard == max(equals, key=lambda card: (RANKS.index(card[0]), card[1]))


def test_plain_hands_get_the_same_deadwood_and_discard_either_way():
    for cards, _, rules in cases(4, 300, range(2, 21)):
        if plain := sorted(set(cards) - {"Jk"}):
            hand = wild_melds.arrange(plain, {"Jk"}, discard=True, **rules)
            assert hand.discard == melds.best_discard(plain, rules["ace_high"])


@pytest.mark.parametrize(
    ("cards", "laid_out", "deadwood"),
    [
        ("2c 3c Kh Kd Jk 9s", ["Jk Kd Kh"], 14),
        ("7h 7h 8h 9h 7s 7d", ["7h 8h 9h", "7d 7h 7s"], 0),
        ("7h 7h 7s Kd", [], 31),
        ("7h 7c 7s 7d Jk", ["7c 7d Jk 7s"], 7),
        ("Kh Jk Jk 4c", ["Jk Jk Kh"], 4),
        ("3s 4s 5s 6s 7s 8s Jk Ts", ["3s 4s 5s 6s 7s 8s Jk Ts"], 0),
        ("Jk Jk Jk", [], 45),
    ],
)
def test_worked_examples(cards, laid_out, deadwood):
    hand = wild_melds.arrange(cards.split(), {"Jk"}, wild_points=15)
    assert [" ".join(meld.cards) for meld in hand.melds] == laid_out
    assert hand.deadwood_points == deadwood
