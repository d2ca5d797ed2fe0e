import random
from collections import Counter

import pytest

from knockhouse.cards import poker, wild_poker
from knockhouse.cards.deck import DECK
from knockhouse.cards.wilds import wild_cards
from tests.reference import wild_cards as reference

DECKS = [
    DECK,
    DECK[:26],
    DECK[:13],
    *([c for c in DECK if c[0] in r] for r in ("A23456", "2TJQKA")),
]


def check(cards, wild):
    hand = wild_poker.rank(cards, wild)
    naturals = [card for card in cards if card not in wild]
    assert not Counter(hand.cards) - Counter(cards), cards
    assert [used.card for used in hand.wilds] == [card for card in hand.cards if card in wild]

    stand_ins = iter(hand.wilds)
    five = [next(stand_ins).stands_for if card in wild else card for card in hand.cards]
    worth = reference.worth_of_five(five)
    assert worth == reference.best_poker_worth(naturals, len(cards) - len(naturals)), cards
    if worth[0] == reference.FIVE_OF_A_KIND:
        assert (hand.category, hand.strength) == ("five_of_a_kind", 7461 + worth[1])
    else:
        natural = poker.rank(five)
        assert len(set(five)) == 5
        assert not {used.stands_for for used in hand.wilds} & set(naturals), cards
        assert (hand.strength, hand.full_text) == (natural.strength, natural.full_text)
        assert [card[0] for card in five] == [card[0] for card in natural.cards]
    assert wild_poker.rank(cards[::-1], wild) == hand
    return hand.category


@pytest.mark.parametrize("size", [5, 6, 7])
def test_wild_hands_match_brute_force(size):
    chance, categories = random.Random(size), set()
    for _ in range(400):
        jokers = chance.choice([0, 1, 1, 1, 2])
        cards = chance.sample(chance.choice(DECKS), size - jokers) + ["Jk"] * jokers
        named = chance.choice([[], [], [cards[0]], ["2"]])
        categories.add(check(cards, wild_cards(named)))
    assert len(categories) >= 9


@pytest.mark.parametrize("naturals", ["", "3c", "Ac", "3c 4c", "9c Kd", "Ac Kc Qc"])
@pytest.mark.parametrize("jokers", [4, 5])
def test_hands_that_are_nearly_all_wild(naturals, jokers):
    cards = [*naturals.split(), "2d", *["Jk"] * (jokers - 1)]
    if 5 <= len(cards) <= 7:
        check(cards, wild_cards("2"))
    else:
        check([*cards, "7h"][-7:], wild_cards("2"))


@pytest.mark.parametrize(
    ("cards", "wild", "shown", "stood_for"),
    [
        ("9c 9d 9h 9s Jk", [], "9c 9d 9h 9s Jk", "9s"),
        ("2c 2d 2h 9s Js", ["2"], "2c 2d Js 2h 9s", "Ks Qs Ts"),
        ("Ac Jk 3d 4h 5s", [], "5s 4h 3d Jk Ac", "2s"),
        ("Ah 9h 7h 4h Jk", [], "Ah Jk 9h 7h 4h", "Kh"),
        ("Ac 2d 3d 4h 5s", ["2"], "5s 4h 3d 2d Ac", "2d"),
    ],
)
def test_a_wild_card_is_shown_in_the_place_of_what_it_stands_for(cards, wild, shown, stood_for):
    hand = wild_poker.rank(cards.split(), wild_cards(wild))
    assert " ".join(hand.cards) == shown
    assert " ".join(used.stands_for for used in hand.wilds) == stood_for


def test_a_wild_hand_ties_with_the_same_hand_made_without():
    hands = ["As Ks Qs Js Jk", "Ah Kh Qh Jh Th", "2c 2d 2h 2s Jk", "3c 4d 8h 9s Jk"]
    ranked = wild_poker.rank_all([hand.split() for hand in hands], wild_cards([]))
    assert [hand.place for hand in ranked] == [2, 2, 1, 4]
