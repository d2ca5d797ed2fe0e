"""A third variant with no stock, no drawing and no knock, to prove that the protocol needs none.

Each player gets four cards. In each of three tricks everyone plays one face up, and the first of
the highest rank wins. The same player always leads. The last card of each hand is never shown.
"""

from typing import ClassVar

from msgspec.structs import replace

from knockhouse.base.values import Value, at_seat
from knockhouse.cards.deck import RANKS, Analysis, without
from knockhouse.rules.actions import Action
from knockhouse.rules.events import Deed, Event
from knockhouse.rules.house_rules import Rules
from knockhouse.rules.protocol import Table
from knockhouse.rules.settlement import Ledger, Result, Settlement


class Stakes(Rules, frozen=True):
    ante: int = 1


class Tricks(Value, frozen=True):
    dealer: int
    hands: tuple[tuple[str, ...], ...]
    undealt: tuple[str, ...]
    played: tuple[str, ...] = ()


class Highest(Analysis, frozen=True):
    card: str


class PlayedEvent(Event, frozen=True, tag="played"):
    card: str

    def words(self, who, names):
        return f"{who} plays {self.card}"


def height(card):
    return RANKS.index(card[0])


class ThreeTricks:
    name = "three_tricks"
    title = "Three Tricks"
    summary = ("Play a card to each trick. The most tricks take the antes.",)
    hand_sizes: ClassVar = {2: 4, 3: 4, 4: 4}
    keeps_score = False
    presets: ClassVar = {}
    bots: ClassVar = {
        "casual": lambda rules, hand, chance: Action("play", card=max(hand, key=height))
    }

    rules_type = Stakes
    round_type = Tricks
    analysis_type = Highest
    settlement_type = Settlement

    def deal(self, deck, players, dealer):
        hands = tuple(tuple(deck[4 * seat : 4 * seat + 4]) for seat in range(players))
        return Tricks(dealer, hands, tuple(deck[4 * players :]))

    def to_act(self, round):
        players, played = len(round.hands), len(round.played)
        return None if played == 3 * players else (round.dealer + 1 + played) % players

    def table(self, round):
        return Table(tuple(map(len, round.hands)), discard_top=(None, *round.played)[-1])

    def hand(self, round, seat):
        return round.hands[seat]

    def position(self, round):
        return round.hands[self.to_act(round)]

    def legal_actions(self, rules, hand):
        return [Action("play", card=card) for card in hand]

    def why_not(self, rules, hand, action):
        return "Play a card that you hold."

    def harmless_action(self, rules, hand):
        return Action("play", card=min(hand, key=height))

    def play(self, rules, round, action):
        seat = self.to_act(round)
        hands = at_seat(round.hands, seat, without(round.hands[seat], action.card))
        played = (*round.played, action.card)
        return replace(round, hands=hands, played=played), Deed(PlayedEvent(action.card))

    def analyse(self, rules, hand):
        return Highest(max(hand, key=height))

    def decided_by(self, rules):
        return "balance"

    def settle(self, rules, round, names):
        players, won = len(names), [0] * len(names)
        for start in range(0, 3 * players, players):
            trick = round.played[start : start + players]
            won[(round.dealer + 1 + trick.index(max(trick, key=height))) % players] += 1
        winners = tuple(seat for seat in range(players) if won[seat] == max(won))
        ledger = Ledger(names, winners, round.dealer)
        for seat in range(players):
            ledger.pay(seat, None, rules.ante, "ante", "as the ante")
        ledger.share_pot()
        return Settlement(
            outcome="no_knock",
            knocker=None,
            winners=winners,
            players=tuple(map(Result, names, ledger.nets)),
            transfers=tuple(ledger.transfers),
        )
