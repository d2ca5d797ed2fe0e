"""Playing a round of Whiskey Poker."""

from collections.abc import Sequence

from msgspec.structs import replace

from knockhouse.base.values import Value, at_seat
from knockhouse.cards.deck import Card, DeckCard, without
from knockhouse.cards.poker import strength
from knockhouse.rules.actions import PASS, PAT_KNOCK, Action
from knockhouse.rules.events import Announcement, PassedEvent
from knockhouse.rules.protocol import BasePosition, Table
from knockhouse.variants.whiskey.moves import (
    EXCHANGE,
    ExchangedEvent,
    PlainKnockedEvent,
    SwappedEvent,
    WidowTurnedEvent,
)
from knockhouse.variants.whiskey.rules import HAND_SIZE, WhiskeyRules

PHASE = "trade"  # A turn is one action, so there is no other.


class WhiskeyRound(Value, frozen=True):
    """Part of the stored format."""

    dealer: int
    to_act: int | None
    hands: tuple[tuple[DeckCard, ...], ...]
    widow: tuple[DeckCard, ...]
    picked: tuple[tuple[Card, ...], ...]  # Per seat: cards taken face up and still held.
    face_up: bool = False
    passed: tuple[int, ...] = ()  # The seats whose last turn was a pass with the widow face up.
    turns: int = 0
    knocker: int | None = None


class WhiskeyPosition(BasePosition, frozen=True):
    """What the player to act knows: their hand, and what they remember of the public events."""

    seat: int
    dealer: int
    hand: tuple[Card, ...]
    widow: tuple[Card, ...] | None  # None while it is face down.
    picked: tuple[tuple[Card, ...], ...]
    passed: tuple[int, ...]
    turns: int  # Completed in this round, by all players together.
    knocker: int | None

    @property
    def players(self) -> int:
        return len(self.picked)

    @property
    def may_pass(self) -> bool:
        return self.knocker is not None or self.seat not in self.passed

    def trades(self) -> list[Action]:
        """The exchange, and every swap."""
        pairs = [(card, take) for card in self.hand for take in self.widow or ()]
        return [EXCHANGE, *(Action("swap", card=card, take=take) for card, take in pairs)]


def deal(deck: Sequence[Card], players: int, dealer: int) -> WhiskeyRound:
    lap, first = players + 1, (dealer + 1) % players
    *others, widow, last = (tuple(deck[at : lap * HAND_SIZE : lap]) for at in range(lap))
    from_first = [*others, last]
    hands = tuple(from_first[(seat - first) % players] for seat in range(players))
    return WhiskeyRound(dealer, first, hands, widow, picked=((),) * players)


def table(rules: WhiskeyRules, round: WhiskeyRound) -> Table:
    widow = round.widow if round.face_up else None
    return Table(tuple(map(len, round.hands)), PHASE, knocker=round.knocker, widow=widow)


def position(round: WhiskeyRound) -> WhiskeyPosition:
    seat = _acting(round)
    return WhiskeyPosition(
        seat=seat,
        dealer=round.dealer,
        hand=round.hands[seat],
        widow=round.widow if round.face_up else None,
        picked=round.picked,
        passed=round.passed,
        turns=round.turns,
        knocker=round.knocker,
    )


def legal_actions(rules: WhiskeyRules, position: WhiskeyPosition) -> list[Action]:
    actions = position.trades()
    if position.may_pass:
        actions.append(PASS)
    if position.knocker is None:
        actions.append(PAT_KNOCK)
    return actions


def why_not(rules: WhiskeyRules, position: WhiskeyPosition, action: Action) -> str:
    if action == PASS:
        return "You passed on your last turn, so exchange, swap or knock."
    if action.type == "knock":
        if position.knocker is not None:
            return "Someone has already knocked."
        return "A knock keeps your hand as it is, so name no card."
    if action.type != "swap":
        return "This game has no such action. A turn is one exchange, swap, pass or knock."
    if position.widow is None:
        return "You may swap only once the widow is face up."
    if action.card is None or action.take is None or action.source:
        return "A swap names just the card to give and the card to take."
    if action.card not in position.hand:
        return f"You do not hold {action.card}."
    return f"The widow does not have {action.take}."


def harmless_action(rules: WhiskeyRules, position: WhiskeyPosition) -> Action:
    """Leave the hand as it was. If a pass is not allowed, keep the best hand."""
    if position.may_pass:
        return PASS
    return max(position.trades(), key=lambda action: strength(hand_after(position, action)))


def hand_after(position: WhiskeyPosition, action: Action) -> tuple[Card, ...]:
    """The hand that an action leaves. A face-down widow has to be judged in some other way."""
    if action == EXCHANGE and position.widow:
        return position.widow
    return (*without(position.hand, action.card), action.take) if action.take else position.hand


def play(
    rules: WhiskeyRules, round: WhiskeyRound, action: Action
) -> tuple[WhiskeyRound, Announcement]:
    seat = _acting(round)
    passed = tuple(other for other in round.passed if other != seat)
    if action == PASS and round.face_up:
        passed = (*passed, seat)

    if action == EXCHANGE:
        round, announcement = _exchange(round, seat)
    elif action.card and action.take:
        round, announcement = _swap(round, seat, action.card, action.take)
    else:
        round, announcement = _stand(round, seat, knocks=action == PAT_KNOCK)

    turns, following = round.turns + 1, (seat + 1) % len(round.hands)
    over = turns >= rules.max_turns if round.knocker is None else following == round.knocker
    to_act = None if over else following
    return replace(round, to_act=to_act, turns=turns, passed=passed), announcement


def _acting(round: WhiskeyRound) -> int:
    assert round.to_act is not None, "the round is over"
    return round.to_act


def _exchange(round: WhiskeyRound, seat: int) -> tuple[WhiskeyRound, Announcement]:
    left, taken = round.hands[seat], round.widow
    after = replace(round, hands=at_seat(round.hands, seat, taken), widow=left, face_up=True)
    whole = ExchangedEvent(left, taken)
    if round.face_up:
        return replace(after, picked=at_seat(round.picked, seat, taken)), Announcement(whole)
    return after, Announcement(ExchangedEvent(left), private=whole)


def _swap(
    round: WhiskeyRound, seat: int, card: Card, take: Card
) -> tuple[WhiskeyRound, Announcement]:
    after = replace(
        round,
        hands=at_seat(round.hands, seat, (*without(round.hands[seat], card), take)),
        picked=at_seat(round.picked, seat, (*without(round.picked[seat], card), take)),
        widow=tuple(card if held == take else held for held in round.widow),
    )
    return after, Announcement(SwappedEvent(card, take))


def _stand(round: WhiskeyRound, seat: int, *, knocks: bool) -> tuple[WhiskeyRound, Announcement]:
    """A knock or a pass."""
    event = PlainKnockedEvent(pat=True) if knocks else PassedEvent()
    if knocks:
        round = replace(round, knocker=seat)
    if round.face_up or not (knocks or seat == round.dealer):
        return round, Announcement(event)
    turned = WidowTurnedEvent(round.widow)
    return replace(round, face_up=True), Announcement(event, consequences=(turned,))
