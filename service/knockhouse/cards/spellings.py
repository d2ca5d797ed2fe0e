"""Every way to write a card or a hand, as regular expressions.

The parser runs on these and the contract publishes them, so they keep to what RE2, PCRE, Java,
JavaScript and Python share: no flags, no lookaround, and characters in place of \\u escapes. No
text matches in two ways, which also keeps a backtracking engine's time linear.
"""

from collections.abc import Iterable

from knockhouse.cards.deck import JOKER, SUITS, Card

RANK_NAMES = {
    "two": "2",
    "deuce": "2",
    "three": "3",
    "four": "4",
    "five": "5",
    "six": "6",
    "seven": "7",
    "eight": "8",
    "nine": "9",
    "ten": "T",
    "jack": "J",
    "queen": "Q",
    "king": "K",
    "ace": "A",
}
SUIT_NAMES = {"club": "c", "diamond": "d", "heart": "h", "spade": "s"}
SUIT_SYMBOLS = {"c": "♣♧", "d": "♦♢", "h": "♥♡❤", "s": "♠♤"}
# Unicode's playing cards. Each suit there has a knight between the jack and the queen.
PICTURES: dict[str, Card] = {
    chr(0x1F0A1 + 16 * row + column): rank + suit
    for row, suit in enumerate("shdc")
    for column, rank in enumerate("A23456789TJ QK")
    if rank != " "
}
JOKERS = dict.fromkeys(["jk", "joker", "x1", "x2", "🃏", "🂿", "🃟"], JOKER)


def _either(options: Iterable[str]) -> str:
    return f"(?:{'|'.join(options)})"


def _any_case(word: str) -> str:
    return "".join(f"[{char.upper()}{char}]" if char.isalpha() else char for char in word)


def _suit_sign(suits: str) -> str:
    """A letter, plain or full-width, or a symbol, as text or as an emoji."""
    letters = suits + suits.upper()
    full_width = "".join(chr(ord(letter) + 0xFEE0) for letter in letters)
    symbols = "".join(SUIT_SYMBOLS[suit] for suit in suits)
    return f"(?:[{letters}{full_width}]|[{symbols}][\ufe0e\ufe0f]?)"


# Spelt out, because \s means something different to each engine. The last few are the invisible
# characters that come along when one pastes.
_SPACES = (
    r"\t\n\x0b\f\r \x85\xa0" "\u1680\u2000-\u200b\u2028\u2029\u202f\u205f\u3000\u200e\u200f\ufeff"
)
SEPARATORS = _SPACES + r",;/|+\[\](){}<>*_`'" + '"&‘’“”«»·•、，；（）［］「」【】'
_SEPARATOR = f"[{SEPARATORS}]"
# One full stop is punctuation, but 7h..9h may be a range.
GAP = rf"(?:{_SEPARATOR}*\.{_SEPARATOR}*|{_SEPARATOR}+|$)"
DASH = " *[-–—] *"

RANK = "(?:10|１０|[02-9TJQKAtjqka０２-９ＴＪＱＫＡｔｊｑｋａ])"
RANK_OR_NAME = _either([RANK, *map(_any_case, RANK_NAMES)])
SUIT = _either([_suit_sign(SUITS), f":{_either(SUIT_NAMES)}(?:s|_suit)?:"])
SUIT_NAME = _either(map(_any_case, SUIT_NAMES)) + "[Ss]?"
ANY_JOKER = _either(map(_any_case, JOKERS))

# These may be run together: AhKd. The first character decides between them. Pictures are not a
# character class, which JavaScript would read as halves of characters without its u flag.
COMPACT = _either([RANK + SUIT, SUIT + RANK, *PICTURES])
# These stand apart from the next card: "ace of hearts", "10 ♥", "**A**♥".
SPREAD = _either(
    [
        f"{RANK_OR_NAME}[ _-]*(?:[Oo][Ff][ _-]*)?{SUIT_NAME}",
        f"{RANK}[ \\xa0\u2009\u202f\u3000*_`]+{SUIT}",
    ]
)

# Dashes may join cards, but not just two of one suit: 7h-9h may mean 7h 8h 9h.
_TWO_SUITS = _either(
    _suit_sign(suit) + DASH + RANK + _suit_sign(SUITS.replace(suit, "")) for suit in SUITS
)
_DASHED = RANK + _either(
    [f"{_suit_sign(SUITS)}(?:{DASH}{RANK}{_suit_sign(SUITS)}){{2,}}", _TWO_SUITS]
)


def phrase(compact: str) -> str:
    """What may stand between two gaps in a hand."""
    return _either([_DASHED, SPREAD, compact + "+", _any_case("and")])


def _one(*options: str) -> str:
    return f"^{_SEPARATOR}*{_either(options)}{GAP}$"


def _hand(compact: str) -> str:
    return f"^{_SEPARATOR}*(?:{phrase(compact)}{GAP})*$"


COMPACT_OR_JOKER = _either([COMPACT, ANY_JOKER])

CARD_PATTERN = _one(SPREAD, COMPACT)
HAND_PATTERN = _hand(COMPACT)
JOKER_CARD_PATTERN = _one(SPREAD, COMPACT_OR_JOKER)
JOKER_HAND_PATTERN = _hand(COMPACT_OR_JOKER)
WILD_PATTERN = _one(SPREAD, COMPACT_OR_JOKER, RANK_OR_NAME)
