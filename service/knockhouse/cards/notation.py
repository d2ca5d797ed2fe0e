"""Reading cards and hands as people and other programs write them."""

import re
from collections.abc import Iterable
from itertools import chain
from typing import Any

from knockhouse.base.refusals import Refusal, quoted
from knockhouse.cards.deck import DECK, Card

# Spelt out, because \s means different things to Python, JavaScript and Rust, and these patterns
# are published. The last few are the invisible characters that come along when one pastes.
SPACES = r"\t-\r \u0085\u00a0\u1680\u2000-\u200b\u2028\u2029\u202f\u205f\u3000\u200e\u200f\ufeff"
_GAP = f"[{SPACES},;]"
_RANK = "(?:10|[02-9TJQKAtjqka])"
_SUIT = r"(?:[cdhsCDHS]|[\u2660-\u2667][\ufe0e\ufe0f]?)"
# The first character decides between the two orders, so matching never backtracks far.
_CARD = f"(?:{_RANK}{_SUIT}|{_SUIT}{_RANK})"

CARD_PATTERN = f"^[{SPACES}]*{_CARD}[{SPACES}]*$"
HAND_PATTERN = f"^{_GAP}*(?:{_CARD}{_GAP}*)*$"

_one_card = re.compile(f"[{SPACES}]*({_CARD})[{SPACES}]*").fullmatch
_only_cards = re.compile(f"{_CARD}+").fullmatch
_find_cards = re.compile(_CARD).findall
_find_words = re.compile(f"[^{SPACES},;]+").findall


def _spellings(card: Card) -> Iterable[str]:
    rank, suit = card[0], card[1]
    ranks = {rank, rank.lower()} | ({"10", "0"} if rank == "T" else set())
    symbols = {"c": "♣♧", "d": "♦♢", "h": "♥♡", "s": "♠♤"}[suit]
    suits = [suit, suit.upper()]
    suits += [symbol + style for symbol in symbols for style in ("", "\ufe0e", "\ufe0f")]
    return [text for r in ranks for s in suits for text in (r + s, s + r)]


_CARDS = {spelling: card for card in DECK for spelling in _spellings(card)}
_USUAL = frozenset(DECK)


def parse_card(text: str) -> Card:
    """The card that `text` names, as rank then suit: "10♥" is "Th"."""
    if text in _CARDS:
        return _CARDS[text]
    if match := _one_card(text):
        return _CARDS[match[1]]
    raise _unknown(text)


def parse_hand(hand: str | Iterable[str]) -> list[Card]:
    """The cards in one string or in a list of strings, in the order given."""
    cards, faults = read_hand(hand)
    if faults:
        raise faults[0]
    return cards


def parse_plain(hands: list[Any], most: int) -> list[list[Card]] | None:
    """The quick way for usual hands: lists of cards, or cards with one space between them."""
    lists = [hand.split(" ") if type(hand) is str else hand for hand in hands]
    if set(map(type, lists)) != {list} or max(map(len, lists)) > most:
        return None
    card = _CARDS.__getitem__
    try:
        if _USUAL.issuperset(chain.from_iterable(lists)):
            return lists
        return [[*map(card, words)] for words in lists]
    except (KeyError, TypeError):
        return None


def read_hand(hand: str | Iterable[str]) -> tuple[list[Card], list[Refusal]]:
    """The cards that can be read, and a refusal for each that cannot."""
    cards: list[Card] = []
    faults: list[Refusal] = []
    if isinstance(hand, str):
        for word in _find_words(hand):
            if _only_cards(word):
                cards += [_CARDS[spelling] for spelling in _find_cards(word)]
            else:
                faults.append(_unknown(word))
        return cards, faults
    for index, text in enumerate(hand):
        try:
            cards.append(parse_card(text))
        except Refusal as fault:
            faults.append(fault.within(f"/{index}"))
    return cards, faults


def _unknown(text: str) -> Refusal:
    return Refusal("unknown_card", f"{quoted(text)} is not a card. {_hint(text.strip().lower())}")


def _hint(word: str) -> str:
    if "jok" in word or "🃏" in word or word in {"x1", "x2", "jk"}:
        return "The deck has no jokers."
    if re.fullmatch(f"1{_SUIT}|{_SUIT}1", word):
        return "Write A for an ace, and T or 10 for a ten."
    if word.isdecimal() or re.fullmatch(_RANK, word):
        return "A card needs a rank and a suit, as in 7h or 10♠."
    if re.fullmatch(HAND_PATTERN, word) and len(_find_cards(word)) > 1:
        return "Give one card here, not several."
    return "Write a rank (2-9, T or 10, J, Q, K, A) and a suit (c, d, h, s), as in Ah or 10♠."
