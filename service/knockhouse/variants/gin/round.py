"""Playing a round of Gin Rummy."""

from collections.abc import Sequence

from msgspec.structs import asdict, replace

from knockhouse.base.values import Value
from knockhouse.cards.deadwood import deadwood
from knockhouse.cards.deck import Card
from knockhouse.rules.actions import DRAW_DISCARD, DRAW_STOCK, PASS, PAT_KNOCK, Action
from knockhouse.rules.events import Announcement, DiscardedEvent, KnockedEvent, PassedEvent
from knockhouse.rules.protocol import Table
from knockhouse.variants.gin.rules import HAND_SIZE, LAST_STOCK, GinRules
from knockhouse.variants.stock_and_pile import melding
from knockhouse.variants.stock_and_pile import round as turn
from knockhouse.variants.stock_and_pile.round import Position, Round

BIG_GIN = PAT_KNOCK


class PastTurn(Value, frozen=True):
    """A finished turn, as both players saw it."""

    seat: int
    offered: Card  # The top of the pile when the turn began.
    took: bool  # False if the player drew from the stock instead.
    discarded: Card


class GinRound(Round, frozen=True, kw_only=True):
    """Part of the stored format."""

    upcard: Card  # The first one.
    passes: int = 0  # How many declined it: the non-dealer, and then the dealer.
    history: tuple[PastTurn, ...] = ()


class GinPosition(Position, frozen=True, kw_only=True):
    upcard: Card | None  # None if a player who describes the round has forgotten it.
    passes: int
    history: tuple[PastTurn, ...]

    @property
    def phase(self) -> str:
        return _phase(self)


def _phase(state: GinRound | GinPosition) -> str:
    if state.drawn:
        return "discard"
    return "upcard" if not state.turns and state.passes < 2 else "draw"


def turns_left(rules: GinRules, stock_count: int, turns: int) -> int:
    """How many may follow this one, if each draws from the stock."""
    return min(stock_count - LAST_STOCK, rules.max_turns - turns - 1)


def deal(deck: Sequence[Card], players: int, dealer: int) -> GinRound:
    dealt = turn.deal(deck, players, dealer, HAND_SIZE)
    return GinRound(**asdict(dealt), upcard=dealt.pile[0])


def table(rules: GinRules, round: GinRound) -> Table:
    limit = rules.limit(round.upcard)
    return replace(turn.table(round), phase=_phase(round), knock_limit=limit, upcard=round.upcard)


def position(round: GinRound) -> GinPosition:
    known = asdict(turn.position(round))
    return GinPosition(**known, upcard=round.upcard, passes=round.passes, history=round.history)


def legal_actions(rules: GinRules, position: GinPosition) -> list[Action]:
    if position.phase == "upcard":
        return [DRAW_DISCARD, PASS]
    if position.phase == "draw":
        return position.draws() if position.turns else [DRAW_STOCK]
    actions = melding.discards_and_knocks(position, rules.limit(position.upcard))
    if rules.big_gin_bonus is not None and not deadwood(position.hand):
        actions.append(BIG_GIN)
    return actions


def why_not(rules: GinRules, position: GinPosition, action: Action) -> str:
    if position.phase == "upcard":
        return "Take the first upcard or pass. The stock is open once you have both passed."
    if action == PASS:
        return "You may pass only when you are offered the first upcard."
    if action == DRAW_DISCARD and not position.drawn:
        return "You have both passed the first upcard, so draw from the stock."
    if action == BIG_GIN and position.drawn:
        if rules.big_gin_bonus is None:
            return "Big gin is not played at this table, so name the card to discard."
        return f"Big gin needs every card melded, and you have {deadwood(position.hand)} deadwood."
    return melding.why_not(position, action, rules.limit(position.upcard))


def harmless_action(rules: GinRules, position: GinPosition) -> Action:
    if position.drawn:
        return melding.harmless_discard(position)
    return PASS if position.phase == "upcard" else DRAW_STOCK


def play(rules: GinRules, round: GinRound, action: Action) -> tuple[GinRound, Announcement]:
    seat = turn.acting(round)
    if action.type == "draw":
        return turn.draw(round, action)
    if action == PASS:
        return replace(round, to_act=1 - seat, passes=round.passes + 1), Announcement(PassedEvent())
    if action.card is None:
        after = turn.end_turn(replace(round, knocker=seat), last=True)
        return after, Announcement(KnockedEvent(pat=False))
    if action.type == "knock":
        return melding.knock(round, action.card)
    return _discard(rules, round, action.card), Announcement(DiscardedEvent(action.card))


def _discard(rules: GinRules, round: GinRound, card: Card) -> GinRound:
    seat = turn.acting(round)
    took = round.drawn in round.picked[seat]
    offered = round.picked[seat][-1] if took else round.pile[-1]
    history = (*round.history, PastTurn(seat, offered, took, card))
    dead = not turns_left(rules, len(round.stock), round.turns)
    return turn.end_turn(replace(turn.discard(round, card), history=history), last=dead)
