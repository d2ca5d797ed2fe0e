"""Gin Rummy's settlement by brute force. It shares nothing with the code that it checks."""

from tests.reference.rummy import RANKS, every_meld, least_deadwood, points


def layouts(cards):
    """Every way to lay down melds, good or bad, with a long run split in every way too."""

    def choose(melds):
        yield []
        for at, meld in enumerate(melds):
            for rest in choose([other for other in melds[at + 1 :] if not other & meld]):
                yield [meld, *rest]

    return choose(every_meld(cards, False))


def is_meld(cards):
    places = sorted(RANKS.index(card[0]) for card in cards)
    one_suit = len({card[1] for card in cards}) == 1
    is_run = one_suit and places == list(range(places[0], places[0] + len(places)))
    return len(cards) >= 3 and (is_run or len(set(places)) == 1)


def least_after_lay_offs(cards, melds):
    """Lay off one card at a time, in every order, and stop at every point."""
    start = (frozenset(cards), frozenset(map(frozenset, melds)))
    seen, waiting = {start}, [start]
    while waiting:
        hand, table = waiting.pop()
        for card in hand:
            for meld in table:
                after = (hand - {card}, table - {meld} | {meld | {card}})
                if is_meld(meld | {card}) and after not in seen:
                    seen.add(after)
                    waiting.append(after)
    return min(least_deadwood(list(hand), False) for hand in {hand for hand, _ in seen})


def left_over(cards, melds):
    return points(cards) - sum(map(points, melds))


def knockers_net(knocker, defender, rules, melds=None):
    """What the knocker wins or, if negative, loses."""
    if melds is None:
        least = least_deadwood(knocker, False)
        choices = [melds for melds in layouts(knocker) if left_over(knocker, melds) == least]
    else:
        least, choices = left_over(knocker, melds), [melds]
    if least == 0:
        bonus = rules["big_gin_bonus" if len(knocker) == 11 else "gin_bonus"]
        return least_deadwood(defender, False) + bonus
    theirs = max(least_after_lay_offs(defender, melds) for melds in choices)
    return theirs - least if least < theirs else theirs - least - rules["undercut_bonus"]
