"""A player's description of a round at some other table, checked and made into a position."""

from collections.abc import Sequence

from knockhouse.base.refusals import Refusal
from knockhouse.base.values import Value
from knockhouse.cards.deck import Card, check_hand, check_one_deck
from knockhouse.rules.settlement import check_seat
from knockhouse.variants.whiskey.round import WhiskeyPosition
from knockhouse.variants.whiskey.rules import HAND_SIZE, WhiskeyRules


class Description(Value, frozen=True):
    """What is not given is taken to be as early in the round as the rest allows."""

    hand: Sequence[Card]
    players: int
    rules: WhiskeyRules
    seat: int = 0
    widow: Sequence[Card] | None = None
    picked: Sequence[Sequence[Card]] | None = None
    passed: Sequence[int] = ()
    turns: int | None = None
    knocker: int | None = None


def position_from(given: Description) -> WhiskeyPosition:
    check_hand(given.hand, [HAND_SIZE], "/hand")
    check_seat(given.seat, given.players, "/seat")
    check_seat(given.knocker, given.players, "/knocker")
    for index, seat in enumerate(given.passed):
        check_seat(seat, given.players, f"/passed/{index}")
    if given.knocker == given.seat:
        detail = f"You are in seat {given.seat}, and the knocker plays no more. Is `seat` right?"
        raise _impossible(detail, "/knocker")
    picked = _picked(given)
    turns = _turns(given, picked)
    return WhiskeyPosition(
        seat=given.seat,
        dealer=(given.seat - turns - 1) % given.players,
        hand=tuple(given.hand),
        widow=None if given.widow is None else tuple(given.widow),
        picked=picked,
        passed=tuple(dict.fromkeys(given.passed)),
        turns=turns,
        knocker=given.knocker,
    )


def _impossible(detail: str, pointer: str) -> Refusal:
    return Refusal("impossible_position", detail, pointer)


def _picked(given: Description) -> tuple[tuple[Card, ...], ...]:
    picked = given.picked or [()] * given.players
    if len(picked) != given.players:
        detail = f"Expected an entry for each of {given.players} seats, but got {len(picked)}."
        raise Refusal("wrong_player_count", detail, "/picked")
    places = [("/hand", given.hand)]
    if given.widow is not None:
        check_hand(given.widow, [HAND_SIZE], "/widow")
        places.append(("/widow", given.widow))
    for seat, cards in enumerate(picked):
        check_hand(cards, range(HAND_SIZE + 1), f"/picked/{seat}")
        if seat != given.seat:
            places.append((f"/picked/{seat}", cards))
        elif missing := [card for card in cards if card not in given.hand]:
            detail = f"Your own picked cards are those that you still hold, unlike {missing[0]}."
            raise _impossible(detail, f"/picked/{seat}")
    check_one_deck(places)
    return tuple(map(tuple, picked))


def _turns(given: Description, picked: Sequence[Sequence[Card]]) -> int:
    players = given.players
    if given.widow is None:
        if given.knocker is not None or given.passed or any(picked):
            detail = "By now the widow is face up, so give its cards."
            raise _impossible(detail, "/widow")
        if (given.turns or 0) >= players:
            detail = "The widow is face up once everyone has had a turn, so give its cards."
            raise _impossible(detail, "/widow")
    least = _fewest_turns(given, picked)
    turns = least if given.turns is None else given.turns
    if turns < least:
        detail = f"It takes at least {least} turns to reach this position, not {turns}."
        raise _impossible(detail, "/turns")
    since_knock = 0 if given.knocker is None else (given.seat - given.knocker) % players
    if turns - since_knock >= given.rules.max_turns:
        detail = (
            f"The round ended after {given.rules.max_turns} turns without a knock (`max_turns`)."
        )
        raise _impossible(detail, "/turns")
    return turns


def _fewest_turns(given: Description, picked: Sequence[Sequence[Card]]) -> int:
    """Enough for each seat to have done what it is said to, after a turn that showed the widow."""
    if given.widow is None:
        return 0
    fewest = 1
    for seat, cards in enumerate(picked):
        ago = (given.seat - seat - 1) % given.players + 1
        trades = 1 if len(cards) == HAND_SIZE else len(cards)
        moves = trades + (seat in given.passed)
        if seat == given.knocker:
            fewest = max(fewest, ago + moves * given.players + bool(moves))
        elif moves:
            fewest = max(fewest, ago + (moves - 1) * given.players + 1)
    return fewest
