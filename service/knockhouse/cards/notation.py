"""Reading cards and hands as people and other programs write them."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from itertools import chain
from typing import Any

from knockhouse.base.refusals import Refusal
from knockhouse.cards import spellings
from knockhouse.cards.deck import DECK, JOKER, RANKS, SUITS, Card
from knockhouse.cards.misspellings import misspelt, not_text, unknown_card
from knockhouse.cards.spellings import DASH, GAP, SEPARATORS, SPREAD


def _short_spellings(card: Card) -> Iterable[str]:
    rank, suit = card[0], card[1]
    ranks = {rank, rank.lower()} | ({"10", "0"} if rank == "T" else set())
    suits = [suit, suit.upper()]
    for symbol in spellings.SUIT_SYMBOLS[suit]:
        suits += [symbol, symbol + "\ufe0e", symbol + "\ufe0f"]
    return [text for r in ranks for s in suits for text in (r + s, s + r)]


_CARDS = {text: card for card in DECK for text in _short_spellings(card)} | spellings.PICTURES
_USUAL = frozenset(DECK)
_USUAL_OR_JOKER = _USUAL | {JOKER}

# The parts of any spelling, once it is in plain lower case.
_RANKS = {rank.lower(): rank for rank in RANKS} | {"10": "T", "0": "T"} | spellings.RANK_NAMES
_SUITS = {
    **{sign: suit for suit in SUITS for sign in suit + spellings.SUIT_SYMBOLS[suit]},
    **{name + end: s for name, s in spellings.SUIT_NAMES.items() for end in ("", "s", "_suit")},
}
_PARTS = _RANKS | _SUITS | spellings.JOKERS
_find_parts = re.compile("|".join(sorted(_PARTS, key=len, reverse=True))).findall


class _Grammar:
    """The published patterns, arranged to find each card and each fault."""

    def __init__(self, jokers: bool) -> None:
        compact = spellings.COMPACT_OR_JOKER if jokers else spellings.COMPACT
        card, word = f"{SPREAD}|{compact}", f"[^{SEPARATORS}]+"
        self.cards_in = re.compile(card).findall
        self.one_card = re.compile(f"[{SEPARATORS}]*({card}){GAP}").fullmatch
        good = rf"({spellings.phrase(compact)})(?!{DASH}|\.\.){GAP}"
        bad = f"({word}(?:(?:{DASH}|(?<=[-–—]) +)(?:{word})?)*)"
        self.phrases_in = re.compile(f"{good}|{bad}").findall


# Compiled on first use, as most processes only ever see the short spellings.
_grammar = cache(_Grammar)


def parse_card(text: str, *, jokers: bool = False) -> Card:
    """The card that `text` names, as rank then suit: "10♥" is "Th"."""
    if not isinstance(text, str):
        raise not_text(text)
    if text in _CARDS:
        return _CARDS[text]
    grammar = _grammar(jokers)
    if match := grammar.one_card(text):
        return _name(match[1])
    phrases = grammar.phrases_in(text)
    if all(good for good, _ in phrases) and len(grammar.cards_in(text)) > 1:
        raise unknown_card(text, "Give one card here, not several.")
    raise misspelt(text, jokers=jokers)


def parse_wild(text: str) -> str:
    """The card, the joker or the whole rank that `text` names: "deuce" is "2"."""
    rank = re.fullmatch(f"[{SEPARATORS}]*({spellings.RANK_OR_NAME}){GAP}", text)
    return _name(rank[1]) if rank else parse_card(text, jokers=True)


def parse_hand(hand: str | Iterable[str], *, jokers: bool = False) -> list[Card]:
    """The cards in one string or in a list of strings, in the order given."""
    cards, faults = read_hand(hand, jokers=jokers)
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


def read_hand(
    hand: str | Iterable[str], *, jokers: bool = False
) -> tuple[list[Card], list[Refusal]]:
    """The cards that can be read, and a refusal for each that cannot."""
    if isinstance(hand, str):
        return _read_text(hand, jokers)
    cards: list[Card] = []
    faults: list[Refusal] = []
    for index, text in enumerate(hand):
        try:
            cards.append(parse_card(text, jokers=jokers))
        except Refusal as fault:
            faults.append(fault.within(f"/{index}"))
    return cards, faults


def _read_text(hand: str, jokers: bool) -> tuple[list[Card], list[Refusal]]:
    if (_USUAL_OR_JOKER if jokers else _USUAL).issuperset(words := hand.split(" ")):
        return words, []
    grammar = _grammar(jokers)
    cards: list[Card] = []
    faults: list[Refusal] = []
    for good, bad in grammar.phrases_in(hand):
        if bad:
            faults.append(misspelt(bad, jokers=jokers))
        elif good in _CARDS:
            cards.append(_CARDS[good])
        else:
            cards += map(_name, grammar.cards_in(good))
    return cards, faults


def _name(text: str) -> str:
    """What a spelling stands for, given that the grammar admits it."""
    if text in _CARDS:
        return _CARDS[text]
    parts = [_PARTS[part] for part in _find_parts(unicodedata.normalize("NFKC", text).lower())]
    return "".join(sorted(parts, key=SUITS.__contains__))
