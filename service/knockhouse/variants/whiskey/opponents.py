"""Guessing at the other hands from the cards that each player was seen to take.

A card is most often taken because it matches one already held. So each player is given two hands: a
*plain* one, with nothing behind the cards seen, and a *matched* one, with a mate for each of their
ranks as far as the unseen cards allow. The network learns how much to believe each.
"""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import NamedTuple

from knockhouse.cards.deck import DECK, Card
from knockhouse.cards.poker import strength
from knockhouse.variants.whiskey.round import WhiskeyPosition
from knockhouse.variants.whiskey.rules import HAND_SIZE

# Low cards with gaps between them, which are the least likely to make anything by accident.
_FILLER_RANKS = "274938T56JQKA"


class Guess(NamedTuple):
    strength: int
    with_card: dict[Card, int]  # The best that one swap for each card on offer would make of it.

    def reach(self, widow: Sequence[Card]) -> int:
        """The best that one swap with this widow would leave."""
        return max([self.strength, *[self.with_card[card] for card in widow]])


class Opponent(NamedTuple):
    seat: int
    picked: Sequence[Card]
    to_play: bool  # False once they have knocked, or had their last turn.
    plain: Guess
    matched: Guess

    @property
    def known(self) -> bool:
        return len(self.picked) == HAND_SIZE


def unseen_cards(position: WhiskeyPosition) -> list[Card]:
    """The cards that are hidden in a hand or the widow, or out of play."""
    seen = set(position.hand).union(position.widow or (), *position.picked)
    return [card for card in DECK if card not in seen]


def opponents(position: WhiskeyPosition, *, last_turn: bool) -> list[Opponent]:
    """In the order in which they will play. `last_turn` is the one that `max_turns` ends on."""
    unseen, offered = unseen_cards(position), (*position.hand, *(position.widow or ()))
    fillers = sorted(unseen, key=lambda card: _FILLER_RANKS.index(card[0]))
    found, to_play = [], not last_turn
    for step in range(1, position.players):
        seat = (position.seat + step) % position.players
        picked, to_play = position.picked[seat], to_play and seat != position.knocker
        plain, matched = _filled(picked, fillers), _filled(_with_mates(picked, unseen), fillers)
        first = _guess(plain, offered)
        second = first if matched == plain else _guess(matched, offered)
        found.append(Opponent(seat, picked, to_play, first, second))
    return found


def _with_mates(picked: Sequence[Card], unseen: Sequence[Card]) -> list[Card]:
    hand = list(picked)
    # The latest first: an earlier card may have been taken for a plan since given up.
    for rank in dict.fromkeys(card[0] for card in reversed(picked)):
        hand += [card for card in unseen if card[0] == rank][:1]
    return hand[:HAND_SIZE]


def _filled(cards: Sequence[Card], fillers: Sequence[Card]) -> list[Card]:
    """Five cards, with no rank added that is there already, and no third card of a suit."""
    hand = list(cards)
    for card in fillers:
        if len(hand) == HAND_SIZE:
            break
        held = "".join(hand)
        if card[0] not in held and held.count(card[1]) < 2:
            hand.append(card)
    return hand + [card for card in fillers[:10] if card not in hand][: HAND_SIZE - len(hand)]


def _guess(hand: Sequence[Card], offered: Iterable[Card]) -> Guess:
    fours = list(combinations(hand, 4))
    return Guess(
        strength(hand), {card: max([strength((*four, card)) for four in fours]) for card in offered}
    )
