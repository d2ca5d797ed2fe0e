"""Stacked decks."""

from knockhouse.cards.deck import DECK


def stacked(*hands, up=None, stock=""):
    """A deck that deals `hands` from the dealer's left, turns `up`, and goes on with `stock`."""
    dealt = [card for lap in zip(*map(str.split, hands), strict=True) for card in lap]
    rest = [card for card in DECK if card not in {*dealt, up, *stock.split()}]
    return [*dealt, up or rest.pop(), *stock.split(), *rest]
