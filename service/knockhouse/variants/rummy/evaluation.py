"""The expected payout of each legal action in Knock Rummy.

Units are deadwood, knock penalties and rum bonuses, in that order. The networks count them, and
the table's own rules price them.
"""

from collections.abc import Sequence

from knockhouse.advice.network import Model, model_of
from knockhouse.advice.prospects import Prospect, ask, best_first, in_order_of, priced, taking
from knockhouse.rules.actions import DRAW_STOCK, PASS, Action
from knockhouse.variants.rummy.features import Features
from knockhouse.variants.rummy.round import legal_actions
from knockhouse.variants.rummy.rules import RummyRules
from knockhouse.variants.stock_and_pile.round import Position, after_taking

POINTS_A_UNIT = 20  # Keeps the networks' outputs alike in size.


def evaluate(rules: RummyRules, position: Position, model: Model | None = None) -> list[Prospect]:
    """Every legal action, best first."""
    model = model or model_of("knockhouse.variants.rummy")
    evaluator = _Evaluator(rules, position, model)
    if not position.drawn:
        prospects = (
            evaluator.play_on([DRAW_STOCK]) if position.stock_count else evaluator.show([PASS])
        )
        if position.pile:
            prospects.append(taking(evaluate(rules, after_taking(position), model)))
        return best_first(prospects)

    legal = legal_actions(rules, position)
    knocks = evaluator.show([action for action in legal if action.type == "knock"])
    discards = [action for action in legal if action.type == "discard"]
    last_turn = position.turns + 1 >= rules.max_turns
    prospects = knocks + (evaluator.show(discards) if last_turn else evaluator.play_on(discards))
    if knocks and not evaluator.features.deadwood(knocks[0].action.card):
        # Going rum cannot lose, and waiting only lets the others shed points.
        prospects = [p if p.payout <= knocks[0].payout else _as(p, knocks[0]) for p in prospects]
    return best_first(prospects)


def _as(prospect: Prospect, other: Prospect) -> Prospect:
    return prospect._replace(payout=other.payout, units=other.units)


class _Evaluator:
    def __init__(self, rules: RummyRules, position: Position, model: Model) -> None:
        self.position, self.model = position, model
        self.features = Features(rules, position)
        self.prices = (POINTS_A_UNIT, rules.knock_penalty, rules.rum_bonus)

    def play_on(self, actions: Sequence[Action]) -> list[Prospect]:
        """Actions after which the hand may still change."""
        table = [*self.features.table, not self.position.drawn]
        hands = [self.features.hand(action.card) for action in actions]
        return [
            Prospect(action, priced(e.units, self.prices), e.units, None, e.question)
            for action, e in zip(actions, ask(self.model, "play", table, hands), strict=True)
        ]

    def show(self, actions: Sequence[Action]) -> list[Prospect]:
        """Actions of one type that end the round, from the least deadwood up."""
        knocks = any(action.type == "knock" for action in actions)
        counts = [self.features.deadwood(action.card) for action in actions]
        hands = [self.features.shown(points) for points in counts]
        estimates = ask(self.model, "show", [*self.features.table, knocks], hands)
        prospects = []
        for action, points, estimate in zip(actions, counts, estimates, strict=True):
            win, deadwood = estimate.win, estimate.units[0]
            if knocks and not points:
                win, units = 1.0, (max(deadwood, 0), 0.0, self.position.players - 1)
            else:
                units = (deadwood, -min(estimate.knocker_loses, 1 - win) * knocks, 0)
            payout = priced(units, self.prices)
            prospects.append(Prospect(action, payout, units, win, estimate.question))
        return in_order_of([-points for points in counts], prospects)
