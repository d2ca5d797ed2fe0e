"""What the opponent's moves say about their hand. Changing a feature means training again."""

from collections import defaultdict
from typing import NamedTuple

from knockhouse.advice.network import Model
from knockhouse.advice.prospects import from_log_odds
from knockhouse.cards.deadwood import BIT, POINTS, mask_of
from knockhouse.variants.gin.masks import (
    EVERY_CARD,
    NEXT_TO,
    PAIRS_THAT_MELD,
    POINTS_OF,
    SAME_RANK,
    TWO_AWAY,
    each,
)
from knockhouse.variants.gin.round import GinPosition
from knockhouse.variants.gin.rules import HAND_SIZE

_USUAL_DISCARD = 8  # In points. It stands in for discards that are not made yet, or forgotten.


class Guess(NamedTuple):
    """Chances for one card."""

    held: float  # That the opponent has it, if it is unseen.
    wanted: float  # That it would meld in their hand, if it is ours.
    laid_off: float  # That it would lengthen one of their melds, if it is ours.


class Signs(NamedTuple):
    """How far along the opponent seems to be. Players throw high cards first."""

    turns: float
    early: float
    taken: float
    recent_discards: float
    lowest_discard: float
    share_of_unseen: float


class Clues(NamedTuple):
    """What bears on one card. Most are counts of its neighbours."""

    points: float
    low: float
    discarded_same_rank: int
    discarded_next_to: int
    discarded_two_away: int
    declined_same_rank: int
    declined_next_to: int
    declined_two_away: int
    took_same_rank: int
    took_next_to: int
    took_two_away: int
    suspected: float
    suspected_same_rank: float
    suspected_next_to: float
    live_same_rank: float
    live_melds: float


class Opponent:
    """The other player, as a position shows them."""

    def __init__(self, position: GinPosition) -> None:
        seat = 1 - position.seat
        turns = [turn for turn in position.history if turn.seat == seat]
        self.took = mask_of(position.picked[seat])
        self.hidden_count = HAND_SIZE - self.took.bit_count()
        self._out_of_reach = mask_of(position.hand) | mask_of(position.pile)
        self.unseen = EVERY_CARD & ~self._out_of_reach & ~self.took
        self._discarded = mask_of({turn.discarded for turn in turns})
        self._declined = mask_of({turn.offered for turn in turns if not turn.took})
        if position.upcard and position.passes > (seat == position.dealer):
            self._declined |= BIT[position.upcard]
        self._suspected = self._partners_of_taken_cards()

        thrown = [_USUAL_DISCARD] * 3 + [POINTS[turn.discarded] for turn in turns]
        played = (position.turns + 1) // 2
        # The more discards are forgotten, the lower the lowest of them probably was.
        lowest_forgotten = max(_USUAL_DISCARD - (played - len(turns)) // 2, 3)
        self.signs = Signs(
            turns=min(played, 15) / 10,
            early=1 / (1 + played),
            taken=self.took.bit_count() / 3,
            recent_discards=sum(thrown[-3:]) / 30,
            lowest_discard=min(*thrown, lowest_forgotten) / 10,
            share_of_unseen=self.hidden_count / self.unseen.bit_count(),
        )

    def guess(self, cards: int, model: Model) -> dict[int, Guess]:
        asked = list(each(cards))
        answers = model["cards"](self.signs, [self.clues(card) for card in asked])
        return {
            card: Guess(*map(from_log_odds, answer))
            for card, answer in zip(asked, answers, strict=True)
        }

    def clues(self, card: int) -> Clues:
        same_rank, next_to, two_away = SAME_RANK[card], NEXT_TO[card], TWO_AWAY[card]
        live = [pair for pair in PAIRS_THAT_MELD[card] if not pair & self._out_of_reach]
        return Clues(
            points=POINTS_OF[card] / 10,
            low=max(4 - POINTS_OF[card], 0) / 3,
            discarded_same_rank=(self._discarded & same_rank).bit_count(),
            discarded_next_to=(self._discarded & next_to).bit_count(),
            discarded_two_away=(self._discarded & two_away).bit_count(),
            declined_same_rank=(self._declined & same_rank).bit_count(),
            declined_next_to=(self._declined & next_to).bit_count(),
            declined_two_away=(self._declined & two_away).bit_count(),
            took_same_rank=(self.took & same_rank).bit_count(),
            took_next_to=(self.took & next_to).bit_count(),
            took_two_away=(self.took & two_away).bit_count(),
            suspected=self._suspicion(card),
            suspected_same_rank=self._suspicion(same_rank),
            suspected_next_to=self._suspicion(next_to),
            live_same_rank=(same_rank & ~self._out_of_reach).bit_count() / 2,
            live_melds=len(live) / 3,
        )

    def _partners_of_taken_cards(self) -> dict[int, float]:
        """A taken card probably made a meld. Share that among the pairs that it could have met."""
        shares: dict[int, float] = defaultdict(float)
        for taken in each(self.took):
            # A pair is far likelier if it has cards that they are known to hold.
            weights = {
                pair: 4 ** (pair & self.took).bit_count()
                for pair in PAIRS_THAT_MELD[taken]
                if not pair & self._out_of_reach
            }
            total = sum(weights.values())
            for pair, weight in weights.items():
                for card in each(pair):
                    shares[card] += weight / total
        return shares

    def _suspicion(self, cards: int) -> float:
        if not self.took:
            return 0
        return min(sum([share for card, share in self._suspected.items() if card & cards]), 2)
