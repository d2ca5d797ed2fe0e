"""The host's role, in a game that gave it to a seat."""

from knockhouse.game.change import Change


def pass_on(change: Change) -> None:
    """Keep the role with a person who is present: its holder, or else the next clockwise."""
    game, holder = change.game, change.game.host_seat
    waiting, size = game.status == "waiting", len(game.seats)
    # An open seat keeps the role for whoever takes it.
    if holder is None or (waiting and holder >= size):
        return
    clockwise = [*range(holder, size), *range(min(holder, size))]
    people = [seat for seat in clockwise if not game.seats[seat].bot]
    present = [seat for seat in people if not game.seats[seat].away]
    if people:
        change.set(host_seat=(present or people)[0])
    elif waiting:
        change.set(host_seat=size)


def close_up(change: Change, emptied: int) -> None:
    """Follow the holder after the seats past `emptied` have each moved down by one."""
    holder = change.game.host_seat
    if holder is None:
        return
    if emptied < holder:
        change.set(host_seat=holder - 1)
    elif emptied == holder == len(change.game.seats):
        change.set(host_seat=0)
    pass_on(change)
