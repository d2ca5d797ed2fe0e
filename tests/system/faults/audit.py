"""Holding a finished game's log and record against what its players were told."""

from tests.harness.client import ok
from tests.harness.frozen import as_known_then


def discrepancies(api, ledger):
    table, found = ledger.table.through(api), []
    record = table.record()
    if not (verdict := ok(api.post("/v1/records/verify", record)))["valid"]:
        found.append(f"the record does not verify: {verdict['problems']}")

    # A record leaves `ready` out, as it moves no card. The events below cover it.
    told = [{"seat": seat, **action} for seat, action, _ in ledger.moves]
    recorded = [
        {name: value for name, value in action.items() if name != "auto"}
        for round in record["rounds"]
        for action in round["actions"]
        if action["seat"] in table.tokens
    ]
    if recorded != [action for action in told if action["type"] != "ready"]:
        found.append("the record's actions are not those that were acknowledged")

    logs = {seat: whole_log(table, seat) for seat in table.tokens}
    replies = [table.created["events"], *(events for _, _, events in ledger.moves)]
    numbers = [event["number"] for events in replies for event in events]
    if numbers != [event["number"] for event in logs[0]]:
        found.append("the log's events are not those that were acknowledged, once each")
    elif any(
        as_known_then(logs[seat][event["number"] - 1], event) != event
        for seat, _, events in ledger.moves
        for event in events
    ):
        found.append("an acknowledged event has changed")
    if ledger.overheard and ledger.overheard != whole_log(table)[: len(ledger.overheard)]:
        found.append("a spectator was told of an event that is not in the log")
    return [f"{table.id}: {problem}" for problem in found]


def whole_log(table, seat=None):
    events = []
    while True:
        reply = table.read(seat, after=len(events))
        events += reply["events"]
        if not reply["has_more"]:
            return events
