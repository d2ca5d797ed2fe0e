"""Games for tests, whose creator chose the cards: with whole decks, with deals, or with a seed."""

from collections.abc import Iterator, Sequence
from random import Random

from msgspec.json import encode

from knockhouse.base.refusals import Refusal
from knockhouse.cards.deck import DECK, Card, check_hand, check_one_deck
from knockhouse.game import shuffle
from knockhouse.game.state import AnyGame, Deal
from knockhouse.rules.match import dealer_of


def seeded_deck(seed: str, round: int) -> list[Card]:
    return shuffle.shuffled(seed, (), round)


def seeded_chance(game: AnyGame) -> Random:
    """A bot's chance follows from the seed and the round, so no retry or pause can change it."""
    return Random(encode((game.seed, game.round_number, game.round)))


def check_deals(game: AnyGame, deals: Sequence[Deal], players: int) -> None:
    for round, deal in enumerate(deals, 1):
        _chosen(game, deal, players, round)


def decks_for(game: AnyGame, deals: Sequence[Deal], players: int) -> tuple[str, ...]:
    """The decks from which these deals come out, at a table of this size."""
    decks = []
    for round, deal in enumerate(deals, 1):
        chosen = _chosen(game, deal, players, round)
        used = set(chosen.values())
        rest = (card for card in seeded_deck(game.seed or "", round) if card not in used)
        decks.append(" ".join(chosen.get(place) or next(rest) for place in DECK))
    return tuple(decks)


def _chosen(game: AnyGame, deal: Deal, players: int, round: int) -> dict[Card, Card]:
    """The deal's cards, each under the card that it replaces in an unshuffled deck."""
    parts = list(_parts(game, deal, players, round))
    chosen: dict[Card, Card] = {}
    for pointer, cards, places in parts:
        check_hand(cards, range(len(places) + 1), pointer)
        chosen.update(zip(places, cards, strict=False))
    check_one_deck((pointer, cards) for pointer, cards, _ in parts)
    return chosen


def _parts(
    game: AnyGame, deal: Deal, players: int, round: int
) -> Iterator[tuple[str, Sequence[Card], Sequence[Card]]]:
    """Each part of a deal: its pointer, its cards, and what an unshuffled deck gives it."""
    variant, here = game.rulebook, f"/deals/{round - 1}"
    if len(deal.hands) > players:
        detail = f"The deal of round {round} has {len(deal.hands)} hands, for {players} players."
        raise Refusal("wrong_player_count", detail, f"{here}/hands")
    unshuffled = variant.deal(DECK, players, dealer_of(round, players))
    for seat, cards in enumerate(deal.hands):
        yield f"{here}/hands/{seat}", cards, variant.hand(unshuffled, seat)
    piles = variant.piles(unshuffled)
    for name, cards in deal.piles.items():
        yield f"{here}/{name}", cards, piles[name]
