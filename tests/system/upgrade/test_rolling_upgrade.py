"""Replacing 1.0 replicas one at a time, under clients that were written for 1.0 and never retry."""

from contextlib import ExitStack
from functools import partial

from tests.harness import release
from tests.harness.balancer import Nginx
from tests.harness.client import Api
from tests.harness.service import Service
from tests.system.faults.audit import discrepancies
from tests.system.faults.players import Players

ACTIONS_A_STEP = 60
NEW_IN_EVENTS = {"at", "summary", "full_text"}


def without_new_fields(value):
    if isinstance(value, dict):
        return {k: without_new_fields(v) for k, v in value.items() if k not in NEW_IN_EVENTS}
    return list(map(without_new_fields, value)) if isinstance(value, list) else value


class ReleasedPlayers(Players):
    """A repeat may reach the other version, so they compare only the fields that they know."""

    def _send(self, *request, **options):
        return without_new_fields(super()._send(*request, **options))


def test_a_rolling_upgrade_shows_clients_no_error(
    tmp_path, released_program, redis_server, monkeypatch
):
    monkeypatch.setattr("tests.system.faults.players.Api", partial(Api, promised=release.contract))
    settings = {"redis_url": redis_server.url, "trusted_proxies": 1}
    with ExitStack() as running:
        replicas = [
            running.enter_context(
                release.ReleasedService(tmp_path / f"old-{number}", released_program, **settings)
            )
            for number in range(2)
        ]
        nginx = running.enter_context(Nginx(tmp_path / "nginx", [r.port for r in replicas]))
        with ReleasedPlayers(nginx.url, 6, retrying=False, rounds=2) as players:
            for old in replicas[:]:
                players.wait_for(ACTIONS_A_STEP)
                assert old.stop() == 0
                players.wait_for(ACTIONS_A_STEP)
                new = Service(tmp_path / f"new-{old.port}", port=old.port, **settings)
                replicas.append(running.enter_context(new))
            players.wait_for(ACTIONS_A_STEP)

        assert [line for game in players.ledgers for line in discrepancies(nginx.api, game)] == []
        for replica in replicas:
            assert "/actions" in replica.log
            assert "Traceback" not in replica.log
