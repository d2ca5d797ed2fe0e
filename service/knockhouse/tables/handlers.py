"""What each command does to a game, and who may send it. Nothing here touches Redis."""

from typing import assert_never

from msgspec.structs import replace

from knockhouse.base.refusals import Refusal
from knockhouse.game import actions, seating
from knockhouse.game.change import Change
from knockhouse.tables import credentials, opening
from knockhouse.tables.commands import Act, AddBot, Call, Create, Join, Leave, Rematch, Start
from knockhouse.tables.credentials import Credential, check_host, check_seated
from knockhouse.tables.replies import ActionRefused


def apply(change: Change, call: Call) -> int | None:
    """Carry out a command, or refuse it. Returns the seat that it filled, if it filled one."""
    caller, command = call.caller, call.command
    caller_seat = credentials.seat_of(change.game, caller)
    match command:
        case Act():
            _act(change, check_seated(caller_seat, "act"), command)
        case Create():
            opening.seat_players(change, command, call.root)
        case Join():
            return _join(change, command, call.root)
        case AddBot(bot):
            check_host(caller, "add a bot")
            return seating.join(change, bot)
        case Leave(seat):
            if seat != caller_seat:
                check_host(caller, "remove someone else")
            if seat >= len(change.game.seats):
                raise Refusal("seat_not_found", f"Nobody is in seat {seat}.")
            seating.leave(change, seat, removed=seat != caller_seat)
        case Start():
            check_host(caller, "start the game")
            seating.start(change)
        case Rematch():
            check_host(caller, "call a rematch")
            seating.rematch(change, credentials.new_secret())
        case _:
            assert_never(command)
    return None


def _act(change: Change, seat: int, command: Act) -> None:
    game = change.game
    try:
        actions.act(change, seat, command.action, command.expected_version)
    except Refusal as refusal:
        raise ActionRefused(refusal, game.version, actions.legal_actions(game, seat)) from None


def _join(change: Change, command: Join, root: str) -> int:
    credentials.check_invite(change.game, command.invite_code)
    holder = Credential.read(credentials.joiner_token(root, change.game)).fingerprint
    return seating.join(change, replace(command.player, holder=holder))
