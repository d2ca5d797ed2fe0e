"""What every variant's settlement has in common: transfers, and the nets that they add up to."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import UNSET, Meta, UnsetType, field
from msgspec.structs import force_setattr

from knockhouse.base.refusals import Refusal
from knockhouse.base.values import MAX_SEATS, Name, RoundNumber, SeatNumber, Value, doc
from knockhouse.rules.house_rules import Rules
from knockhouse.rules.names import told_apart

Seats = Annotated[tuple[SeatNumber, ...], Meta(max_length=MAX_SEATS)]
Outcome = Literal["knocker_won", "knocker_tied", "knocker_lost", "no_knock"]


class Transfer(Value, frozen=True):
    """One payment. Tied winners are paid through the pot, which is then split."""

    payer: Annotated[SeatNumber | None, doc("Who pays; null for the pot.")] = field(name="from")
    payee: Annotated[SeatNumber | None, doc("Who is paid; null for the pot.")] = field(name="to")
    amount: Annotated[int, doc("How much.", ge=1)]
    reason: Annotated[str, doc("The rule that calls for it.")]
    text: Annotated[str, doc("The payment in words.")]


class Result(Value, frozen=True):
    """One player's part in a round."""

    name: Annotated[Name, doc("The player's name, or `Seat N` if none was given.")]
    net: Annotated[int, doc("What they won or, if negative, lost. A round's nets sum to zero.")]

    def points(self) -> int | None:
        """What the round adds to the seat's score, in a variant that keeps one."""
        return None


class Settlement(Value, frozen=True, kw_only=True):
    """How a round ended, and who pays whom."""

    round: Annotated[
        RoundNumber | UnsetType, doc("The round's number. Only a stored game has this.")
    ] = UNSET
    outcome: Annotated[Outcome, doc("How the knock went.")]
    knocker: Annotated[SeatNumber | None, doc("Who knocked; null if nobody did.")]
    winners: Annotated[Seats, doc("The seats that won the round; none if nobody did.")]
    players: Annotated[tuple[Result, ...], doc("By seat.", max_length=MAX_SEATS)]
    transfers: Annotated[tuple[Transfer, ...], doc("Every payment. They add up to the nets.")]
    rules: Annotated[Rules, doc("The house rules as applied.")]
    summary: Annotated[str, doc("One sentence on who won and why. Plain text.")] = ""

    def __post_init__(self) -> None:
        # It follows from the other fields, so a settlement that was stored with none gets one too.
        if not self.summary:
            force_setattr(self, "summary", self.summarise())

    @property
    def labels(self) -> list[str]:
        """The players' names as texts write them."""
        return told_apart([player.name for player in self.players])

    def summarise(self) -> str:
        return f"{self.who_won()}."

    def who_won(self) -> str:
        """The start of a summary, to which a variant adds why."""
        names = self.labels
        rivals = [names[seat] for seat in self.winners if seat != self.knocker]
        wins = f"{listed(rivals) or 'nobody'} {'share the win' if len(rivals) > 1 else 'wins'}"
        if self.knocker is None:
            return f"Nobody knocks, and {wins}"
        if self.knocker not in self.winners:
            return f"{names[self.knocker]} knocks, but {wins}"
        return f"{names[self.knocker]} knocks and {f'ties {listed(rivals)}' if rivals else 'wins'}"


class Ledger:
    """Collects a round's payments."""

    def __init__(self, names: Sequence[str], winners: Sequence[int], dealer: int | None) -> None:
        self._names = told_apart(names)
        # Odd units go to the winners nearest the dealer's left. By default the last seat dealt.
        first = 0 if dealer is None else dealer + 1
        self._winners = sorted(winners, key=lambda seat: (seat - first) % len(names))
        self._paid_in = [0] * len(names)
        self.nets = [0] * len(names)
        self.transfers: list[Transfer] = []

    def pay(self, payer: int, payee: int | None, amount: int, reason: str, why: str) -> None:
        """Pay a seat or, with no payee, the pot."""
        if not amount:
            return
        self.nets[payer] -= amount
        if payee is None:
            self._paid_in[payer] += amount
            text = f"{self._names[payer]} pays {amount} into the pot {why}"
        else:
            self.nets[payee] += amount
            text = f"{payment_text(self._names[payer], self._names[payee], amount)} {why}"
        self.transfers.append(Transfer(payer, payee, amount, reason, text))

    def pay_winners(self, payer: int, amount: int, reason: str, why: str) -> None:
        alone = len(self._winners) == 1
        self.pay(payer, self._winners[0] if alone else None, amount, reason, why)

    def share_pot(self) -> None:
        """Empty the pot. With no winner, everyone takes back what they put in."""
        if self._winners:
            share, odd = divmod(sum(self._paid_in), len(self._winners))
            what = "the pot of" if len(self._winners) == 1 else "a share of the pot,"
            for index, seat in enumerate(self._winners):
                self._pay_out(seat, share + (index < odd), what)
        else:
            for seat, amount in enumerate(self._paid_in):
                self._pay_out(seat, amount, "back their stake of")
        self._paid_in = [0] * len(self._names)

    def _pay_out(self, seat: int, amount: int, what: str) -> None:
        if amount:
            self.nets[seat] += amount
            text = f"{self._names[seat]} takes {what} {amount}"
            self.transfers.append(Transfer(None, seat, amount, "pot", text))


def outcome_of(knocker: int | None, winners: Sequence[int]) -> Outcome:
    if knocker is None:
        return "no_knock"
    if knocker not in winners:
        return "knocker_lost"
    return "knocker_won" if len(winners) == 1 else "knocker_tied"


def listed(names: Sequence[str]) -> str:
    """Ann, Bob and Cy."""
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else "".join(names)


def payment_text(payer: str, payee: str, amount: int) -> str:
    # "Ann pays Seat 1 10" would run two numbers together.
    if payee[-1].isdigit():
        return f"{payer} pays {amount} to {payee}"
    return f"{payer} pays {payee} {amount}"


def seat_names(names: Sequence[str | None]) -> list[str]:
    return [name or f"Seat {seat}" for seat, name in enumerate(names)]


def check_seat(seat: int | None, players: int, pointer: str) -> None:
    if seat is not None and not 0 <= seat < players:
        detail = f"There is no seat {seat}: {players} players sit in seats 0 to {players - 1}."
        raise Refusal("seat_out_of_range", detail, pointer)
