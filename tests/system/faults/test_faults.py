"""Short versions of the runs that `python -m tools.faults` makes at full size."""

from dataclasses import replace

import pytest

from tests.system.faults.audit import discrepancies
from tests.system.faults.players import Players
from tests.system.faults.rolling import rolling_run
from tests.system.faults.runs import TOPOLOGIES, fault_run


@pytest.mark.parametrize("topology", TOPOLOGIES)
def test_no_acknowledged_action_is_lost_or_doubled(tmp_path, topology):
    figures = fault_run(tmp_path, topology, games=8, actions=200, clients=6, rounds=2)
    assert figures["discrepancies"] == []
    assert figures["crashes"] == []
    assert figures["retries after 503"] > 0


def test_a_rolling_restart_shows_clients_no_error(tmp_path):
    figures = rolling_run(tmp_path, restarts=2, actions=200, clients=6, rounds=2)
    assert figures["discrepancies"] == []
    assert figures["crashes"] == []


def test_the_audit_notices_a_lost_a_doubled_and_a_changed_move(service):
    with Players(service.url, 1, retrying=True, rounds=1) as players:
        players.wait_for(1)
    ledger = players.ledgers[0]
    first, *rest = ledger.moves
    changed = (*first[:2], [event | {"text": "Something else"} for event in first[2]])

    assert discrepancies(service.api, ledger) == []
    assert len(discrepancies(service.api, replace(ledger, moves=[first, first, *rest]))) == 2
    assert len(discrepancies(service.api, replace(ledger, moves=rest))) == 2
    assert len(discrepancies(service.api, replace(ledger, moves=[changed, *rest]))) == 1
