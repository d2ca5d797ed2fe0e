"""The card parser, and the patterns that the contract publishes for it."""

import re

import jsonschema_rs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from knockhouse.base.refusals import Refusal
from knockhouse.cards import spellings
from knockhouse.cards.deck import DECK
from knockhouse.cards.notation import parse_card, parse_hand, parse_plain, read_hand

SYMBOLS = {"c": "♣♧", "d": "♦♢", "h": "♥♡", "s": "♠♤"}
SPACES = " \t\r\n\u00a0\u2009\u200b\u202f\u3000\ufeff"
# Text made of these is often a hand, and more often just misses being one.
PIECES = [*"0129TtAaKxXhHsSdc♥♤,;.-٣Ｋſ\u212a\ufe0f\x1c\x00", *SPACES, "10", "Ah", "10♠", "s2"]
near_misses = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)


@st.composite
def spelt(draw):
    """A card, and one way to write it."""
    rank, suit = card = draw(st.sampled_from(DECK))
    ranks = [rank, rank.lower(), *(["10", "0"] if rank == "T" else [])]
    symbols = [symbol + style for symbol in SYMBOLS[suit] for style in ("", "\ufe0f", "\ufe0e")]
    parts = [draw(st.sampled_from(ranks)), draw(st.sampled_from([suit, suit.upper(), *symbols]))]
    return card, "".join(draw(st.permutations(parts)))


def parses(parse, text):
    try:
        parse(text)
    except Refusal:
        return False
    return True


@given(spelt(), st.text(SPACES, max_size=3), st.text(SPACES, max_size=3))
def test_every_spelling_gives_its_card(spelling, before, after):
    card, text = spelling
    assert parse_card(before + text + after) == card


@given(st.lists(st.tuples(spelt(), st.text(SPACES + ",;", max_size=3)), max_size=12))
def test_a_hand_is_the_same_however_it_is_joined(parts):
    cards = [card for (card, _), _ in parts]
    assert parse_hand("".join(text + gap for (_, text), gap in parts)) == cards
    assert parse_hand([text for (_, text), _ in parts]) == cards


@given(st.text() | near_misses)
def test_any_text_gives_canonical_cards_or_a_refusal(text):
    cards, faults = read_hand(text)
    assert set(cards) <= set(DECK)
    assert parse_hand(" ".join(cards)) == cards
    assert all(fault.code == "unknown_card" and len(fault.detail) < 600 for fault in faults)


@given(near_misses | st.lists(near_misses | st.none() | st.lists(st.none()), max_size=3))
def test_the_quick_way_never_disagrees(hand):
    if cards := parse_plain([hand], 52):
        assert cards == [parse_hand(hand)]


@pytest.mark.parametrize(
    ("pattern", "parse"),
    [(spellings.CARD_PATTERN, parse_card), (spellings.HAND_PATTERN, parse_hand)],
    ids=["card", "hand"],
)
def test_a_pattern_admits_exactly_what_the_parser_does(pattern, parse):
    """Over every text of up to three pieces, in Python's engine and in Rust's."""
    rust = jsonschema_rs.validator_for({"pattern": pattern})
    options = ["", *PIECES]
    for text in {a + b + c for a in options for b in options for c in options}:
        assert parses(parse, text) == bool(re.search(pattern, text)) == rust.is_valid(text), text


@pytest.mark.parametrize(
    "unit",
    [
        " ",
        "Ah",
        "Ah ",
        "h10",
        "10",
        "0h",
        "♥\ufe0f2",
        ", ",
        "sA",
        "Ah-",
        "Ah - ",
        "Ah-Kd ",
        "A h.",
        "- ",
    ],
)
def test_nothing_backtracks(unit):
    """A pattern that was even quadratic would take hours over these."""
    text = unit * (300_000 // len(unit)) + "?"
    assert not re.search(spellings.CARD_PATTERN, text)
    assert not re.search(spellings.HAND_PATTERN, text)
    assert not parses(parse_card, text)
    assert not parses(parse_hand, text)


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("1h", "Write A for an ace"),
        ("S1", "Write A for an ace"),
        ("Joker", "no jokers"),
        ("🃏", "no jokers"),
        ("X1", "no jokers"),
        ("12", "a rank and a suit"),
        ("K", "a rank and a suit"),
        ("Ah Kd", "one card"),
        ("11h", "Write J for a jack"),
        ("15h", "Write a rank"),
        ("", "Write a rank"),
    ],
)
def test_what_is_not_a_card_gets_a_hint(text, hint):
    with pytest.raises(Refusal, match=hint):
        parse_card(text)


def test_every_fault_is_found_and_pointed_at():
    cards, faults = read_hand(["Ah", "1h", "Kd", "joker"])
    assert cards == ["Ah", "Kd"]
    assert [fault.pointer for fault in faults] == ["/1", "/3"]
