"""A new game: its secrets, and the tokens of the people listed for it."""

import secrets

from msgspec.structs import replace

from knockhouse.game import seating
from knockhouse.game.change import Change
from knockhouse.game.state import AnyGame, Game, Keys
from knockhouse.tables import credentials
from knockhouse.tables.commands import Create
from knockhouse.tables.credentials import Credential


def empty_game(game_id: str, create: Create, root: str) -> AnyGame:
    """The game that `create` is applied to: it has its secrets, but no players and no events."""
    salt = secrets.token_hex(8)
    keys = Keys(
        salt,
        host=Credential.read(credentials.token("host", root, salt)).fingerprint,
        invite=credentials.invite_fingerprint(credentials.invite_code(root, salt)),
    )
    secret = credentials.new_secret()
    game: AnyGame = Game(
        game_id, create.variant, create.rules, create.options, keys, secret, app=create.app
    )
    seating.check_table(game, create.setup)
    return game


def seat_players(change: Change, create: Create, root: str) -> None:
    players = list(create.setup.players)
    for seat, token in seat_tokens(create, root, change.game.keys.salt).items():
        players[seat] = replace(players[seat], holder=Credential.read(token).fingerprint)
    seating.open_table(change, replace(create.setup, players=players))


def seat_tokens(create: Create, root: str, salt: str) -> dict[int, str]:
    return {
        seat: credentials.token("seat", root, salt, f"listed {seat}")
        for seat, player in enumerate(create.setup.players)
        if not player.bot
    }
