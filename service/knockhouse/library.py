"""The rules as a Python library: hands as people write them in, checked values out."""

import random
import secrets
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import msgspec

from knockhouse.base.refusals import Refusal, quoted, suggestion
from knockhouse.base.values import MAX_NAME, MAX_ROUNDS, Value
from knockhouse.cards import melds, poker
from knockhouse.cards.deck import check_hand
from knockhouse.cards.notation import parse_card, parse_hand
from knockhouse.game import actions, seating, state, verify
from knockhouse.game.change import Change
from knockhouse.game.log import Entry, events_for, record_from
from knockhouse.game.record import read_record
from knockhouse.game.view import GameView, view
from knockhouse.rules.actions import Action
from knockhouse.rules.house_rules import agree
from knockhouse.rules.settlement import check_seat, seat_names
from knockhouse.variants import DEFAULT_BOT, VARIANTS
from knockhouse.variants.poker import settlement as poker_settlement
from knockhouse.variants.rummy import settlement as rummy_settlement

Hand = str | Iterable[str]
HouseRules = Mapping[str, Any] | None


def rank_hand(hand: Hand) -> poker.PokerHand:
    """The best poker hand in five to seven cards."""
    return poker.rank(_cards(hand, poker.SIZES))


def find_melds(hand: Hand, *, rules: HouseRules = None) -> melds.RummyHand:
    """The arrangement of 1 to 20 cards that leaves the least deadwood."""
    return melds.arrange(_cards(hand, melds.SIZES), _ace_high(rules))


def best_discard(hand: Hand, *, rules: HouseRules = None) -> str:
    """The card whose loss leaves the least deadwood."""
    return melds.best_discard(_cards(hand, melds.SIZES), _ace_high(rules))


def settle_poker(
    hands: Sequence[Hand | None],
    *,
    knocker: int | None,
    knocker_drew: bool = True,
    dealer: int | None = None,
    names: Sequence[str] | None = None,
    rules: HouseRules = None,
) -> poker_settlement.PokerSettlement:
    """Settle a round of Knock Poker. None stands for a player who dropped."""
    return poker_settlement.settle(
        _agree("knock_poker", rules),
        [parse_hand(hand or ()) for hand in hands],
        _names(names, len(hands)),
        dealer=dealer,
        knocker=knocker,
        knocker_drew=knocker_drew,
        dropped=[seat for seat, hand in enumerate(hands) if hand is None],
    )


def settle_rummy(
    hands: Sequence[Hand | int],
    *,
    knocker: int | None,
    dealer: int | None = None,
    names: Sequence[str] | None = None,
    rules: HouseRules = None,
) -> rummy_settlement.RummySettlement:
    """Settle a round of Knock Rummy. A number stands for a hand with that much deadwood."""
    return rummy_settlement.settle(
        _agree("knock_rummy", rules),
        [hand if isinstance(hand, int) else parse_hand(hand) for hand in hands],
        _names(names, len(hands)),
        dealer=dealer,
        knocker=knocker,
    )


def verify_record(record: Mapping[str, Any]) -> verify.Verdict:
    """Replay a finished match's record, given as decoded JSON."""
    return verify.verify(read_record(record))


class Bot(Value, frozen=True):
    """A seat played by the service: `random`, `casual` or `expert`."""

    kind: str = DEFAULT_BOT


class Game:
    """A game played in this process, with no Redis, tokens or clock. `seed` makes it repeatable."""

    def __init__(
        self,
        variant: str,
        players: Sequence[str | Bot],
        *,
        rules: HouseRules = None,
        rounds: int | None = None,
        target: int | None = None,
        auto_deal: bool = False,
        decks: Sequence[Hand] = (),
        seed: int | None = None,
    ) -> None:
        agreed, length = _agree(variant, rules), VARIANTS[variant].default_length
        options = state.Options.of(length, rounds, target=target, auto_deal=auto_deal)
        _check_whole("rounds", options.rounds, 1, MAX_ROUNDS)
        _check_whole("the number of decks", len(decks), 0, MAX_ROUNDS)
        if target is not None:
            _check_whole("target", target, 1, state.MAX_TARGET)
        if isinstance(players, str):
            raise Refusal("invalid_request", "Give the players as a list.")
        self._chance = random.Random(seed)
        secret = secrets.token_hex(32) if seed is None else self._chance.randbytes(32).hex()
        game: state.AnyGame = state.Game("local", variant, agreed, options, state.Keys(), secret)
        seats = list(map(_seat, players))
        change = Change(game, 0, self._chance)
        seating.open_table(change, seating.Setup(seats, decks=[parse_hand(deck) for deck in decks]))
        self._game = change.game
        self._log: list[Entry] = change.entries

    def view(self, seat: int | None = None) -> GameView:
        """The game as a seat, or with None a spectator, sees it."""
        check_seat(seat, len(self._game.seats), "/seat")
        return view(self._game, seat)

    def legal_actions(self, seat: int) -> list[Action]:
        check_seat(seat, len(self._game.seats), "/seat")
        return actions.legal_actions(self._game, seat)

    def act(self, seat: int, action: Action) -> list[dict[str, Any]]:
        """Play one of the seat's legal actions, and let the bots answer. Returns the events."""
        check_seat(seat, len(self._game.seats), "/seat")
        before, change = self._game.version, Change(self._game, 0, self._chance)
        card = action.card and parse_card(action.card)
        actions.act(change, seat, Action(action.type, action.source, card))
        self._game = change.game
        self._log += change.entries
        return self.events(seat, after=before)

    def events(self, seat: int | None = None, *, after: int = 0) -> list[dict[str, Any]]:
        """The events with numbers above `after`, as a seat or a spectator sees them."""
        check_seat(seat, len(self._game.seats), "/seat")
        _check_whole("after", after, 0, sys.maxsize)
        return [msgspec.json.decode(event) for event in events_for(seat, self._log[after:])]

    def record(self) -> dict[str, Any]:
        if self._game.status != "finished":
            raise Refusal("match_not_finished", "The match is not finished.")
        record: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(record_from(self._log)))
        return record


def _seat(player: str | Bot) -> state.Seat:
    if isinstance(player, Bot):
        return state.Seat("", str(player.kind))
    if not isinstance(player, str) or len(player) > MAX_NAME:
        detail = f"A player is a Bot, or a name of {MAX_NAME} characters at most."
        raise Refusal("invalid_request", detail)
    return state.Seat(player)


def _check_whole(name: str, value: int, least: int, most: int) -> None:
    if type(value) is not int or not least <= value <= most:
        detail = f"Expected {name} to be a whole number from {least} to {most:,}."
        raise Refusal("invalid_request", detail)


def _cards(hand: Hand, sizes: range) -> list[str]:
    cards = parse_hand(hand)
    check_hand(cards, sizes)
    return cards


def _ace_high(rules: HouseRules) -> bool:
    return bool(rules and _agree("knock_rummy", rules).ace_high)


def _agree(variant: str, rules: HouseRules) -> Any:
    if variant not in VARIANTS:
        detail = f"There is no variant {quoted(variant)}. {suggestion(variant, VARIANTS)}"
        raise Refusal("invalid_request", detail)
    return agree(VARIANTS[variant].rules_type, VARIANTS[variant].presets, rules or {})


def _names(names: Sequence[str] | None, players: int) -> list[str]:
    if names is not None and len(names) != players:
        raise Refusal("wrong_player_count", f"There are {len(names)} names for {players} players.")
    return seat_names(names or [None] * players)
