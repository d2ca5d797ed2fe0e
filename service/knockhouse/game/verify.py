"""Checking a record by playing it again."""

from collections.abc import Sequence
from functools import reduce
from typing import Annotated, Any, Literal

from msgspec import to_builtins

from knockhouse.base.refusals import Refusal, quoted
from knockhouse.base.values import Value, doc
from knockhouse.cards.deck import repeats
from knockhouse.game import shuffle
from knockhouse.game.record import Record, RecordEnding, RecordResult, RecordSetup, chain, lines_of
from knockhouse.rules import match
from knockhouse.rules.house_rules import agree
from knockhouse.rules.protocol import AnyVariant, check_player_count
from knockhouse.variants import VARIANTS

ProblemCode = Literal[
    "wrong_setup",
    "wrong_secret",
    "wrong_deck",
    "wrong_action",
    "wrong_result",
    "wrong_ending",
    "wrong_digest",
]


class RecordProblem(Value, frozen=True):
    """Something in a record that does not fit."""

    code: Annotated[ProblemCode, doc("Which part is wrong.")]
    detail: Annotated[str, doc("What is wrong, in words.")]
    pointer: Annotated[str, doc("Where it is in the record, as a JSON Pointer.")]


class Verdict(Value, frozen=True):
    """Whether a record holds together."""

    valid: Annotated[bool, doc("True if the replay and the digest both fit.")]
    problems: Annotated[
        list[RecordProblem], doc("The first thing that does not fit, if any.", max_length=1)
    ]


class _Mismatch(Exception):
    def __init__(self, code: ProblemCode, detail: str, pointer: str) -> None:
        self.problem = RecordProblem(code, detail, pointer)


def verify(record: Record) -> Verdict:
    try:
        _replay(record)
        if reduce(chain, lines_of(record), "") != record.digest:
            detail = "The moves are possible, but something differs from what the digest sealed."
            raise _Mismatch("wrong_digest", detail, "/digest")
    except _Mismatch as mismatch:
        return Verdict(False, [mismatch.problem])
    return Verdict(True, [])


def _replay(record: Record) -> None:
    setup = record.setup
    variant, rules = _check_setup(setup)
    won_by = variant.won_by(rules)
    balances = scores = (0,) * len(setup.names)
    totals: Sequence[int] = balances
    over = False
    for index in range(len(record.rounds)):
        if over:
            detail = f"The match was over after round {index}."
            raise _Mismatch("wrong_ending", detail, f"/rounds/{index}")
        if result := _replay_round(record, index, variant, rules):
            balances = tuple(map(sum, zip(balances, result.nets, strict=True)))
            scores = tuple(map(sum, zip(scores, result.scores, strict=True)))
            totals = match.deciding_totals(won_by, scores, balances)
            over = match.is_over(index + 1, setup.rounds, setup.target, totals)
    winners = match.leaders(won_by, totals) if over else ()
    ending = RecordEnding(balances, scores, winners, abandoned=not over)
    _compare(record.ending, ending, "wrong_ending", "/ending")


def _check_setup(setup: RecordSetup) -> tuple[AnyVariant, Any]:
    if setup.variant not in VARIANTS:
        detail = f"There is no variant {quoted(setup.variant)}."
        raise _Mismatch("wrong_setup", detail, "/setup/variant")
    if setup.shuffle != shuffle.METHOD:
        detail = f"There is no shuffle method {quoted(setup.shuffle)}."
        raise _Mismatch("wrong_setup", detail, "/setup/shuffle")
    if shuffle.commitment(setup.secret) != setup.commitment:
        detail = "The secret is not the one that the commitment was made to."
        raise _Mismatch("wrong_secret", detail, "/setup/secret")
    variant = VARIANTS[setup.variant]
    try:
        check_player_count(variant.hand_sizes, len(setup.names), "/names")
        return variant, agree(variant.rules_type, {}, setup.rules)
    except Refusal as refusal:
        pointer = "/setup/names" if refusal.pointer == "/names" else "/setup/rules"
        raise _Mismatch("wrong_setup", refusal.detail, pointer) from None


def _replay_round(
    record: Record, index: int, variant: AnyVariant, rules: Any
) -> RecordResult | None:
    setup, played, here = record.setup, record.rounds[index], f"/rounds/{index}"
    _check_deck(record, index)
    players = len(setup.names)
    round = variant.deal(played.deck, players, match.dealer_of(index + 1, players))
    for step, move in enumerate(played.actions):
        action, seat = move.action(), variant.to_act(round)
        if seat != move.seat:
            why = "The round was over." if seat is None else f"It was seat {seat}'s turn."
        elif action not in variant.legal_actions(rules, position := variant.position(round)):
            why = variant.why_not(rules, position, action)
        else:
            round, _ = variant.play(rules, round, action)
            continue
        detail = f"Seat {move.seat} could not have made move {step + 1} of round {index + 1}. {why}"
        raise _Mismatch("wrong_action", detail, f"{here}/actions/{step}")

    result = None
    if variant.to_act(round) is None:
        result = RecordResult.of(variant.settle(rules, round, setup.names))
    elif index + 1 < len(record.rounds) or played.result:
        detail = f"The moves of round {index + 1} stop before its end."
        raise _Mismatch("wrong_action", detail, f"{here}/actions")
    _compare(played.result, result, "wrong_result", f"{here}/result")
    return result


def _check_deck(record: Record, index: int) -> None:
    setup, deck = record.setup, record.rounds[index].deck
    if repeated := repeats(deck):
        detail = f"The deck of round {index + 1} has {repeated[0]} twice."
        raise _Mismatch("wrong_deck", detail, f"/rounds/{index}/deck")
    if index >= setup.stacked_rounds:
        for at, card in enumerate(shuffle.shuffled(setup.secret, setup.client_seeds, index + 1)):
            if deck[at] != card:
                detail = f"Round {index + 1} has {deck[at]} where the shuffle gives {card}."
                raise _Mismatch("wrong_deck", detail, f"/rounds/{index}/deck/{at}")


def _compare(stated: Value | None, replayed: Value | None, code: ProblemCode, pointer: str) -> None:
    if stated == replayed:
        return
    if stated is None:
        raise _Mismatch(code, "The round was played to its end, but has no result.", pointer)
    says, gives = to_builtins(stated), to_builtins(replayed)
    name = next(name for name in says if says[name] != gives[name])
    detail = f"The record has {name} {says[name]}, but the replay gives {gives[name]}."
    raise _Mismatch(code, detail, f"{pointer}/{name}")
