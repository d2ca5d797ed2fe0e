"""Opening a table, people coming and going, starting, and the rematch."""

from collections.abc import Sequence
from itertools import count

from msgspec.structs import replace

from knockhouse.base.refusals import Refusal, quoted, suggestion
from knockhouse.cards.deck import Card, check_hand
from knockhouse.game import clock, rounds, shuffle
from knockhouse.game.change import Change
from knockhouse.game.events import MAX_MATCHES, JoinedEvent, LeftEvent, MatchOpenedEvent
from knockhouse.game.state import AnyGame, Game, Seat
from knockhouse.rules.protocol import check_player_count
from knockhouse.variants import DEFAULT_BOT


def check_table(
    game: AnyGame, players: Sequence[Seat], open_seats: int, decks: Sequence[Sequence[Card]]
) -> None:
    """Refuse what `open_table` would, without the cost of dealing."""
    check_player_count(game.rulebook.hand_sizes, len(players) + open_seats, "/players")
    for index, deck in enumerate(decks):
        check_hand(deck, [52], f"/decks/{index}")
    if not open_seats:
        _check_someone_plays(players)


def open_table(
    change: Change, players: Sequence[Seat], open_seats: int, decks: Sequence[Sequence[Card]]
) -> None:
    """Seat the first players at a new game. A seat with an empty name is given one."""
    check_table(change.game, players, open_seats, decks)
    size = len(players) + open_seats
    change.set(open_seats=size, decks=tuple(map(" ".join, decks)), stacked=bool(decks))
    _open_match(change)
    for player in players:
        join(change, player)


def join(change: Change, player: Seat) -> int:
    """Give a player the next open seat, and start the game if that fills it."""
    game, seat = change.game, len(change.game.seats)
    _check_waiting(game)
    if player.bot is not None and player.bot not in game.rulebook.bots:
        detail = (
            f"There is no bot {quoted(player.bot)}. {suggestion(player.bot, game.rulebook.bots)}"
        )
        raise Refusal("invalid_request", detail)
    player = replace(player, name=player.name or _unused_name(game, player))
    change.set(seats=(*game.seats, player), open_seats=game.open_seats - 1)
    change.tell(JoinedEvent(player.name, player.bot), seat)
    if not change.game.open_seats:
        start(change)
    return seat


def leave(change: Change, seat: int, *, removed: bool) -> None:
    game = change.game
    if game.status == "waiting":
        change.tell(LeftEvent(removed, bot=None), seat)
        change.set(seats=game.seats[:seat] + game.seats[seat + 1 :], open_seats=game.open_seats + 1)
        return
    if game.seats[seat].bot:
        detail = f"A bot has seat {seat}, and seats cannot be emptied once the game has started."
        raise Refusal("game_started", detail)
    change.set_seat(seat, bot=DEFAULT_BOT, holder=None, missed=0, ready=False)
    change.tell(LeftEvent(removed, DEFAULT_BOT if change.game.people else None), seat)
    if game.under_way and not change.game.people:
        rounds.finish(change, winners=())
    clock.carry_on(change)


def start(change: Change) -> None:
    game = change.game
    _check_waiting(game)
    check_player_count(game.rulebook.hand_sizes, len(game.seats), None)
    _check_someone_plays(game.seats)
    rounds.begin(change)
    clock.carry_on(change)


def rematch(change: Change, secret: str) -> None:
    old = change.game
    if old.status != "finished":
        raise Refusal("match_not_finished", "A rematch can be called once this match is finished.")
    if old.match >= MAX_MATCHES:
        detail = f"This game has had its {MAX_MATCHES - 1} rematches. Create a new game."
        raise Refusal("rematch_limit", detail)
    change.game = Game(
        old.id,
        old.variant,
        old.rules,
        old.options,
        old.keys,
        secret,
        version=old.version,
        seats=tuple(replace(seat, balance=0, score=0) for seat in old.seats),
        match=old.match + 1,
        match_ends=old.match_ends,
    )
    _open_match(change)
    start(change)


def _open_match(change: Change) -> None:
    change.tell(MatchOpenedEvent(change.game.match, shuffle.commitment(change.game.secret)))


def _check_waiting(game: AnyGame) -> None:
    if game.status != "waiting":
        raise Refusal("game_started", "The game has already started, and has no open seat.")


def _check_someone_plays(players: Sequence[Seat]) -> None:
    if all(player.bot for player in players):
        raise Refusal("no_person", "A game needs at least one person, and this has only bots.")


def _unused_name(game: AnyGame, player: Seat) -> str:
    if player.bot:
        kind = f"{player.bot.capitalize()} bot"
        names = (kind if number == 1 else f"{kind} {number}" for number in count(1))
    else:
        names = (f"Player {number}" for number in count(len(game.seats) + 1))
    return next(name for name in names if name not in game.names)
