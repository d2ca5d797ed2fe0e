"""Playing a round of Knock Rummy."""

from msgspec.structs import replace

from knockhouse.cards.deadwood import BIT, POINTS, deadwood, mask_of, solve
from knockhouse.cards.deck import Card, without
from knockhouse.cards.melds import best_discard
from knockhouse.rules.actions import DISCARD, DRAW_STOCK, DROP, KNOCK, PASS, Action
from knockhouse.rules.events import Announcement, DiscardedEvent, KnockedEvent, PassedEvent
from knockhouse.variants.rummy.rules import RummyRules
from knockhouse.variants.stock_and_pile import round as turn
from knockhouse.variants.stock_and_pile.round import Position, Round


def legal_actions(rules: RummyRules, position: Position) -> list[Action]:
    if not position.drawn:
        actions = position.draws()
        if not position.stock_count:
            actions.append(PASS)
        return actions
    spare = position.spare_cards()
    knocks = [KNOCK[card] for card in _knock_cards(rules, position.hand, spare)]
    return [DISCARD[card] for card in spare] + knocks


def _knock_cards(rules: RummyRules, hand: tuple[Card, ...], spare: tuple[Card, ...]) -> list[Card]:
    limit, ace_high = rules.knock_limit, rules.ace_high
    if limit is None:
        return list(spare)
    mask = mask_of(hand)
    # A discard saves at most its own points, which rules most cards out without a search.
    excess = solve(mask, ace_high)[0] - limit
    return [c for c in spare if POINTS[c] >= excess and solve(mask ^ BIT[c], ace_high)[0] <= limit]


def why_not(rules: RummyRules, position: Position, action: Action) -> str:
    if action == DROP:
        return "There is no dropping in Knock Rummy."
    if action == PASS:
        return "You may pass only before drawing, and only when the stock is empty."
    if action.type == "knock" and position.drawn and action.card in position.spare_cards():
        points = deadwood(without(position.hand, action.card), rules.ace_high)
        return f"That leaves {points} deadwood, and the knock limit is {rules.knock_limit}."
    return turn.why_not(position, action)


def play(rules: RummyRules, round: Round, action: Action) -> tuple[Round, Announcement]:
    if action.type == "draw":
        return turn.draw(round, action)
    if action.card is None:
        return turn.end_turn(round, last=True), Announcement(PassedEvent())
    after = turn.discard(round, action.card)
    if action.type == "discard":
        last = round.turns + 1 >= rules.max_turns
        return turn.end_turn(after, last=last), Announcement(DiscardedEvent(action.card))
    # The knock's discard is face down, so it never joins the pile.
    after = replace(after, pile=round.pile, knocker=round.to_act, face_down=action.card)
    announcement = Announcement(
        KnockedEvent(pat=False), private=KnockedEvent(pat=False, card=action.card)
    )
    return turn.end_turn(after, last=True), announcement


def harmless_action(rules: RummyRules, position: Position) -> Action:
    """Leave the hand as it was. If a card from the pile must be kept, keep the best hand."""
    if not position.drawn:
        return DRAW_STOCK if position.stock_count else PASS
    if position.must_keep:
        return DISCARD[best_discard(position.hand, rules.ace_high, keep=position.must_keep)]
    return DISCARD[position.drawn]
