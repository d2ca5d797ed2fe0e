"""Playing a round of Knock Rummy."""

from knockhouse.rules.actions import DRAW_STOCK, DROP, PASS, Action
from knockhouse.rules.events import Announcement, DiscardedEvent, PassedEvent
from knockhouse.variants.rummy.rules import RummyRules
from knockhouse.variants.stock_and_pile import melding
from knockhouse.variants.stock_and_pile import round as turn
from knockhouse.variants.stock_and_pile.round import Position, Round


def legal_actions(rules: RummyRules, position: Position) -> list[Action]:
    if not position.drawn:
        actions = position.draws()
        if not position.stock_count:
            actions.append(PASS)
        return actions
    return melding.discards_and_knocks(position, rules.knock_limit, rules.ace_high)


def why_not(rules: RummyRules, position: Position, action: Action) -> str:
    if action == DROP:
        return "There is no dropping in Knock Rummy."
    if action == PASS:
        return "You may pass only before drawing, and only when the stock is empty."
    return melding.why_not(position, action, rules.knock_limit, rules.ace_high)


def play(rules: RummyRules, round: Round, action: Action) -> tuple[Round, Announcement]:
    if action.type == "draw":
        return turn.draw(round, action)
    if action.card is None:
        return turn.end_turn(round, last=True), Announcement(PassedEvent())
    if action.type == "knock":
        return melding.knock(round, action.card)
    after, last = turn.discard(round, action.card), round.turns + 1 >= rules.max_turns
    return turn.end_turn(after, last=last), Announcement(DiscardedEvent(action.card))


def harmless_action(rules: RummyRules, position: Position) -> Action:
    if position.drawn:
        return melding.harmless_discard(position, rules.ace_high)
    return DRAW_STOCK if position.stock_count else PASS
