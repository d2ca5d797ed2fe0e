"""Poker the slow, obvious way. It shares nothing with the code that it checks."""

from collections import Counter

VALUES = {rank: value for value, rank in enumerate("23456789TJQKA", 2)}
CATEGORIES = [
    "high_card",
    "pair",
    "two_pair",
    "three_of_a_kind",
    "straight",
    "flush",
    "full_house",
    "four_of_a_kind",
    "straight_flush",
    "royal_flush",
]
BY_SHAPE = {
    (2, 1, 1, 1): "pair",
    (2, 2, 1): "two_pair",
    (3, 1, 1): "three_of_a_kind",
    (3, 2): "full_house",
    (4, 1): "four_of_a_kind",
}


def worth(cards):
    """A tuple that compares as the hand does: its category's index, then its ranks."""
    counts = Counter(VALUES[card[0]] for card in cards)
    ranks = sorted(counts, key=lambda rank: (counts[rank], rank), reverse=True)
    if len(ranks) < 5:
        return CATEGORIES.index(BY_SHAPE[tuple(counts[rank] for rank in ranks)]), *ranks
    if ranks == [14, 5, 4, 3, 2]:
        ranks = [5, 4, 3, 2, 1]
    straight, flush = ranks[0] - ranks[4] == 4, len({card[1] for card in cards}) == 1
    if straight and flush:
        category = "royal_flush" if ranks[0] == 14 else "straight_flush"
    else:
        category = "flush" if flush else "straight" if straight else "high_card"
    return CATEGORIES.index(category), *ranks


def nets(hands, knocker, knocker_drew, dealer, rules):
    """Each seat's net. A hand of None has dropped."""
    seats = range(len(hands))
    stayers = [seat for seat in seats if hands[seat]]
    best = max(worth(hands[seat]) for seat in stayers)
    winners = [seat for seat in stayers if worth(hands[seat]) == best]
    beaten = knocker is not None and knocker not in winners
    bonus = rules.get(f"{CATEGORIES[best[0]]}_bonus", 0)
    if winners == [knocker] and not knocker_drew:
        bonus += rules["pat_bonus"]

    owed = [rules["ante"]] * len(hands)
    direct = [0] * len(hands)
    for seat in seats:
        if seat not in winners:
            owed[seat] += bonus
        if seat not in stayers:
            direct[seat] -= rules["drop_fee"]
            direct[knocker] += rules["drop_fee"]
        elif beaten:
            if seat in winners or (rules["beaten_knocker_pays"] == "stayers" and seat != knocker):
                direct[seat] += rules["showdown_fee"]
                direct[knocker] -= rules["showdown_fee"]
        elif seat not in winners:
            owed[seat] += rules["showdown_fee"]
    shares = deal_out(sum(owed), winners, dealer, len(hands))
    return [direct[seat] - owed[seat] + shares[seat] for seat in seats]


def deal_out(chips, winners, dealer, players):
    """Hand the chips to the winners one at a time, starting at the dealer's left."""
    shares, seat = [0] * players, dealer
    while chips:
        seat = (seat + 1) % players
        if seat in winners:
            shares[seat] += 1
            chips -= 1
    return shares
