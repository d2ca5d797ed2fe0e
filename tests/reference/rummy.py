"""Rummy by brute force. It shares nothing with the code that it checks."""

from itertools import combinations

from tests.reference.poker import deal_out

RANKS = "A23456789TJQK"


def points(cards):
    return sum(min(RANKS.index(card[0]) + 1, 10) for card in cards)


def every_meld(cards, ace_high):
    held, line = set(cards), RANKS + "A" * ace_high
    melds = []
    for rank in RANKS:
        same = [card for card in cards if card[0] == rank]
        melds += [frozenset(meld) for size in (3, 4) for meld in combinations(same, size)]
    for suit in "cdhs":
        for start in range(len(line)):
            for end in range(start + 3, min(start + 13, len(line)) + 1):
                run = frozenset(rank + suit for rank in line[start:end])
                if not run <= held:
                    break
                melds.append(run)
    return melds


def least_deadwood(cards, ace_high):
    def most_melded(melds):
        return max(
            (
                points(meld) + most_melded([other for other in melds[at + 1 :] if not other & meld])
                for at, meld in enumerate(melds)
            ),
            default=0,
        )

    return points(cards) - most_melded(every_meld(cards, ace_high))


def nets_and_scores(counts, knocker, dealer, rules):
    seats, least = range(len(counts)), min(counts)
    winners = [seat for seat in seats if counts[seat] == least]
    extra = [0] * len(counts)
    if knocker is not None:
        if counts[knocker] == 0:
            winners = [knocker]
            extra = [0 if seat == knocker else rules["rum_bonus"] for seat in seats]
        elif counts[knocker] > least:
            extra[knocker] = rules["knock_penalty"]
        elif len(winners) > 1:
            winners.remove(knocker)
    owed = [counts[seat] - least + extra[seat] for seat in seats]
    shares = deal_out(sum(owed), winners, dealer, len(counts))
    return [shares[s] - owed[s] for s in seats], [counts[s] + extra[s] for s in seats]
