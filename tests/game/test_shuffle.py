from collections import Counter
from itertools import pairwise

from knockhouse.cards.deck import DECK
from knockhouse.game.shuffle import shuffled

SHUFFLES = 26_000


def deviations(counts, cells, freedom):
    """How many standard deviations the chi-squared statistic lies from its mean."""
    expected = counts.total() / cells
    statistic = sum(count**2 for count in counts.values()) / expected - counts.total()
    return (statistic - freedom) / (2 * freedom) ** 0.5


def test_no_card_favours_a_place_or_a_neighbour():
    decks = [shuffled(f"{n:064x}", ["", "x"], n % 100 + 1) for n in range(SHUFFLES)]
    places = Counter(pair for deck in decks for pair in enumerate(deck))
    neighbours = Counter(pair for deck in decks for pair in pairwise(deck))
    assert all(sorted(deck) == sorted(DECK) for deck in decks[:100])
    # Each deck fills every row and column once, which raises the statistic's mean by 52/51.
    assert abs(deviations(places, 52 * 52, 52 * 51)) < 4
    assert abs(deviations(neighbours, 52 * 51, 51 * 51)) < 4
    # The first pick is where a plain modulo would be furthest out.
    assert abs(deviations(Counter(deck[-1] for deck in decks), 52, 51)) < 4


def test_every_input_changes_the_deck():
    inputs = [
        ("a" * 64, ["ab", ""], 1),
        ("b" * 64, ["ab", ""], 1),
        ("a" * 64, ["ab", ""], 2),
        ("a" * 64, ["a", "b"], 1),
        ("a" * 64, ["", "ab"], 1),
    ]
    assert len({tuple(shuffled(*given)) for given in inputs}) == len(inputs)
