"""A third variant with no stock, no drawing and no knock, to prove that the protocol needs none.

Each player gets four cards. In each of three tricks everyone plays one face up, and the first of
the highest rank wins. The same player always leads. The last card of each hand is never shown.
A trick scores a point, and the highest score wins. Nobody wins a round with no single best player.
"""

from typing import Annotated, ClassVar

from msgspec.structs import replace

from knockhouse.base.values import Value, at_seat, doc
from knockhouse.cards.deck import RANKS, Analysis, without
from knockhouse.rules.actions import Action, ActionField, ActionType
from knockhouse.rules.events import Announcement, Event
from knockhouse.rules.house_rules import Amount, Rules
from knockhouse.rules.match import MatchLength
from knockhouse.rules.protocol import BasePosition, Table, Variant
from knockhouse.rules.settlement import Ledger, Result, Settlement


class TricksRules(Rules, frozen=True):
    """The house rules of Three Tricks."""

    ante: Annotated[Amount, doc("What each player puts into the pot.")] = 1


class Tricks(Value, frozen=True):
    dealer: int
    hands: tuple[tuple[str, ...], ...]
    undealt: tuple[str, ...]
    played: tuple[str, ...] = ()


class Holding(BasePosition, frozen=True):
    hand: tuple[str, ...]


class TricksResult(Result, frozen=True):
    """One player's part in a round of Three Tricks."""

    tricks: int

    def points(self):
        return self.tricks


class TricksSettlement(Settlement, frozen=True, kw_only=True):
    """How a round of Three Tricks ended."""

    players: tuple[TricksResult, ...]
    rules: TricksRules


class Highest(Analysis, frozen=True):
    """A hand's highest card."""

    card: str


class PlayedEvent(Event, frozen=True, tag="played"):
    """A player played a card."""

    card: str

    def words(self, who, names):
        return f"{who} plays {self.card}"


def height(card):
    return RANKS.index(card[0])


class ThreeTricks(Variant):
    name = "three_tricks"
    title = "Three Tricks"
    summary = ("Play a card to each trick. The most tricks take the antes.",)
    hand_sizes: ClassVar = {2: 4, 3: 4, 4: 4}
    keeps_score = True
    default_length = MatchLength(rounds=9, target=4)
    bots: ClassVar = {
        "casual": lambda rules, position, chance: Action(
            "play", card=max(position.hand, key=height)
        )
    }

    action_types = (ActionType("play", "Play to the trick.", (ActionField("card", "The card."),)),)
    event_types = (PlayedEvent,)
    phases = ("trick",)
    reasons = ("stake", "pot")
    rules_type = TricksRules
    round_type = Tricks
    analysis_type = Highest
    settlement_type = TricksSettlement

    def deal(self, deck, players, dealer):
        hands = tuple(tuple(deck[4 * seat : 4 * seat + 4]) for seat in range(players))
        return Tricks(dealer, hands, tuple(deck[4 * players :]))

    def to_act(self, round):
        players, played = len(round.hands), len(round.played)
        return None if played == 3 * players else (round.dealer + 1 + played) % players

    def table(self, rules, round):
        return Table(tuple(map(len, round.hands)), "trick", discard_top=(None, *round.played)[-1])

    def hand(self, round, seat):
        return round.hands[seat]

    def position(self, round):
        return Holding(round.hands[self.to_act(round)])

    def legal_actions(self, rules, position):
        return [Action("play", card=card) for card in position.hand]

    def why_not(self, rules, position, action):
        return "Play a card that you hold."

    def harmless_action(self, rules, position):
        return Action("play", card=min(position.hand, key=height))

    def play(self, rules, round, action):
        seat = self.to_act(round)
        hands = at_seat(round.hands, seat, without(round.hands[seat], action.card))
        played = (*round.played, action.card)
        return replace(round, hands=hands, played=played), Announcement(PlayedEvent(action.card))

    def analyse(self, rules, hand):
        return Highest(max(hand, key=height))

    def won_by(self, rules):
        return "highest_score"

    def settle(self, rules, round, names):
        players, won = len(names), [0] * len(names)
        for start in range(0, 3 * players, players):
            trick = round.played[start : start + players]
            won[(round.dealer + 1 + trick.index(max(trick, key=height))) % players] += 1
        winners = (won.index(max(won)),) if won.count(max(won)) == 1 else ()
        ledger = Ledger(names, winners, round.dealer)
        for seat in range(players):
            ledger.pay(seat, None, rules.ante, "stake", "as the ante")
        ledger.share_pot()
        return TricksSettlement(
            outcome="no_knock",
            knocker=None,
            winners=winners,
            players=tuple(map(TricksResult, names, ledger.nets, won)),
            transfers=tuple(ledger.transfers),
            rules=rules,
        )
