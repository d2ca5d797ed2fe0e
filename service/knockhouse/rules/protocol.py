"""What a rule set must offer to be played as a game."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, Literal, Protocol, TypeVar

from knockhouse.base.refusals import Refusal
from knockhouse.base.values import Value
from knockhouse.cards.deck import Analysis, Card
from knockhouse.rules.actions import Action
from knockhouse.rules.advice import Advice
from knockhouse.rules.events import Deed
from knockhouse.rules.house_rules import Presets, Rules
from knockhouse.rules.settlement import Settlement

DecidedBy = Literal["score", "balance"]
Phase = Literal["draw", "discard"]


class Table(Value, frozen=True):
    """What anyone who walks past can see of a round."""

    card_counts: tuple[int, ...]
    phase: Phase = "discard"
    stock_count: int = 0
    discard_top: Card | None = None
    knocker: int | None = None
    dropped: tuple[int, ...] = ()


R = TypeVar("R", bound=Rules)
S = TypeVar("S")  # A round: everything, hidden cards included.
P = TypeVar("P")  # A position: what one seat can know of a round.


class Variant(Protocol[R, S, P]):
    """Rounds are immutable structs, and every function is pure.

    All that speaks to a player, or for one, is given a position and never the round, so it cannot
    give away a hidden card.
    """

    @property
    def name(self) -> str: ...
    @property
    def title(self) -> str: ...
    @property
    def summary(self) -> Sequence[str]:
        """The rules in a few lines."""

    @property
    def hand_sizes(self) -> Mapping[int, int]:
        """The cards dealt to each player, for every number of players that can play."""

    @property
    def keeps_score(self) -> bool: ...
    @property
    def presets(self) -> Presets: ...
    @property
    def bots(self) -> Mapping[str, Callable[[R, P, Random], Action]]:
        """By name. `casual` is required: it takes over from a player who leaves."""

    @property
    def rules_type(self) -> type[R]: ...
    @property
    def round_type(self) -> type[S]: ...
    @property
    def analysis_type(self) -> type[Analysis]: ...
    @property
    def settlement_type(self) -> type[Settlement]: ...

    def deal(self, deck: Sequence[Card], players: int, dealer: int, /) -> S: ...
    def to_act(self, round: S, /) -> int | None:
        """Whose turn it is, or None once the round is ready to be settled."""

    def table(self, round: S, /) -> Table: ...
    def hand(self, round: S, seat: int, /) -> tuple[Card, ...]: ...
    def position(self, round: S, /) -> P:
        """What the player to act can know."""

    def play(self, rules: R, round: S, action: Action, /) -> tuple[S, Deed]:
        """Apply one of `legal_actions`, which the caller has checked."""

    def settle(self, rules: R, round: S, names: Sequence[str], /) -> Settlement: ...
    def decided_by(self, rules: R, /) -> DecidedBy: ...

    def analyse(self, rules: R, hand: Sequence[Card], /) -> Analysis: ...
    def legal_actions(self, rules: R, position: P, /) -> list[Action]: ...
    def why_not(self, rules: R, position: P, action: Action, /) -> str:
        """Why an action is not among the legal ones, in words."""

    def harmless_action(self, rules: R, position: P, /) -> Action:
        """What the clock plays for someone who has run out of time."""

    def advise(self, rules: R, position: P, /) -> Advice:
        """Exactly the legal actions, best first, with their figures."""


AnyVariant = Variant[Any, Any, Any]


def check_player_count(hand_sizes: Mapping[int, int], players: int, pointer: str | None) -> None:
    if players not in hand_sizes:
        detail = f"This game takes {min(hand_sizes)} to {max(hand_sizes)} players, not {players}."
        raise Refusal("wrong_player_count", detail, pointer)
