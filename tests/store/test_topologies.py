"""What is particular to passwords, TLS, Sentinel and Cluster."""

import secrets
import ssl
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
import trustme
from redis.crc import key_slot

from knockhouse.base.refusals import Refusal
from knockhouse.store.connection import audit, servers
from knockhouse.store.formats import Receipt
from knockhouse.store.games import GameStore, keys
from tests.harness.outages import full
from tests.harness.processes import eventually, free_port
from tests.harness.redis_server import RedisServer
from tests.harness.relay import Relay
from tests.harness.topologies import PASSWORD, Sentinels, command, online_replicas, settle
from tests.store.play import TTL, Bell, client_of, create, move, refusal, store_at


def unavailable(url):
    return refusal("store_unavailable", GameStore(client_of(url), TTL).check_ready)


def test_a_wrong_password_is_named_as_the_cause(topology):
    assert "credentials" in unavailable(topology.url.replace(PASSWORD, "wrong")).detail


def test_a_user_needs_only_the_documented_rights(running, documented_rights):
    (server,) = running("password").servers
    server.client.execute_command("ACL", "SETUSER", "dealer", "on", ">pw", *documented_rights)
    server.client.acl_log_reset()
    url = f"redis://dealer:pw@127.0.0.1:{server.port}/3"
    store = store_at(url)
    moved = move(store, create(store), "key", Receipt("", 0, 0))
    assert list(audit.warnings(client_of(url)))
    with store.wakeups.listening(moved.game.id, Bell) as bell:
        assert bell.rings()
    assert store.load(moved.game.id, count=5).entries
    assert store.count_creation("a user")[0] == 1
    store.delete(moved.game.id)
    assert server.client.acl_log() == []


@pytest.mark.tls
def test_tls_checks_the_servers_certificate_unless_told_not_to(running):
    tls = running("tls")
    untrusted = tls.url.replace(f"ssl_ca_certs={tls.ca}&", "")
    misnamed = tls.url.replace("127.0.0.1", "localhost")
    unavailable(untrusted)
    unavailable(misnamed)
    store_at(f"{untrusted}&ssl_cert_reqs=none")
    store_at(f"{misnamed}&ssl_check_hostname=false")


@pytest.mark.tls
def test_cluster_nodes_are_reached_by_the_names_in_their_certificates(tmp_path):
    authority, ca, pem = trustme.CA(), tmp_path / "ca.pem", tmp_path / "own.pem"
    authority.cert_pem.write_to_path(ca)
    authority.issue_cert("localhost").private_key_and_cert_chain_pem.write_to_path(pem)
    port = free_port()
    flags = ("--tls-port", str(port), "--tls-cluster", "yes", "--tls-auth-clients", "no")
    flags += ("--tls-cert-file", pem, "--tls-key-file", pem, "--tls-ca-cert-file", ca)
    flags += ("--cluster-enabled", "yes", "--cluster-port", str(free_port()))
    with RedisServer(tmp_path, *flags, "--cluster-announce-ip", "127.0.0.1") as node:
        command(node, "ADDSLOTSRANGE", 0, 16383)
        settle(lambda: b"cluster_state:ok" in command(node, "INFO"))
        url = f"rediss+cluster://localhost:{port}?ssl_ca_certs={ca}"
        unavailable(url)
        node.client.config_set("cluster-announce-hostname", "localhost")
        assert create(store_at(url))


@pytest.mark.tls
def test_the_strict_checks_of_python_3_13_can_be_turned_off(tmp_path, monkeypatch):
    def as_in_python_3_13(default=ssl.create_default_context):
        context = default()
        context.verify_flags |= ssl.VERIFY_X509_STRICT
        return context

    def openssl(words):
        subprocess.run(["openssl", *words.split()], cwd=tmp_path, check=True, capture_output=True)

    monkeypatch.setattr(ssl, "create_default_context", as_in_python_3_13)
    new = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256"
    openssl(f"{new} -subj /CN=authority -keyout ca.key -out ca.pem")
    signed = "-CA ca.pem -CAkey ca.key -addext subjectAltName=IP:127.0.0.1"
    openssl(f"{new} -subj /CN=redis {signed} -keyout own.key -out own.pem")
    port = free_port()
    files = ("--tls-cert-file", "own.pem", "--tls-key-file", "own.key")
    with RedisServer(tmp_path, "--tls-port", str(port), "--tls-auth-clients", "no", *files):
        url = f"rediss://127.0.0.1:{port}?ssl_ca_certs={tmp_path / 'ca.pem'}"
        unavailable(url)
        assert create(store_at(f"{url}&ssl_verify_strict=false"))
        unavailable(f"rediss://127.0.0.1:{port}?ssl_verify_strict=false")


@pytest.mark.parametrize("name", ["sentinel", "cluster"])
def test_a_dead_first_host_is_passed_over(running, name):
    assert create(store_at(running(name).url.replace("@", f"@127.0.0.1:{free_port()},")))


def test_a_name_that_sentinel_does_not_know_is_unavailable(running):
    unavailable(running("sentinel").url.replace("/games", "/others"))


def test_play_goes_on_while_sentinel_is_frozen(running):
    redis = running("sentinel")
    store = store_at(redis.url)
    created = create(store)
    redis.sentinels[0].freeze()
    try:
        # This makes the store doubt its primary, and ask.
        redis.servers[0].client.client_pause(1200)
        refusal("store_unavailable", store.load, created.game.id)
        assert eventually(lambda: store.load(created.game.id), ignoring=Refusal)
    finally:
        redis.sentinels[0].thaw()


def test_a_move_is_not_acknowledged_until_a_replica_has_it(running):
    redis = running("sentinel")
    store, replica = store_at(redis.url, replicas=1), redis.servers[1]
    created = create(store)
    assert replica.client.hget(keys(created.game.id)[0], "stamp") == created.stamp
    replica.freeze()
    try:
        cause = refusal("store_unavailable", move, store, created, "key", Receipt("", 0, 0))
        assert "replicas" in cause.detail
        # The primary has the move, but a repeat may not claim that it is safe.
        assert store_at(redis.url).load(created.game.id, "key").receipt
        refusal("store_unavailable", store.confirm, created.game.id, "key")
        refusal("store_unavailable", store.check_ready)
    finally:
        replica.thaw()
    assert eventually(lambda: store.confirm(created.game.id, "key"), ignoring=Refusal)


def test_a_replaced_primary_is_left_though_it_still_answers(tmp_path):
    with Sentinels(tmp_path) as redis:
        old, new = redis.servers
        connection = client_of(redis.url)
        store = GameStore(connection, TTL)
        first = connection.servers.owner("any")
        created = create(store)
        settle(lambda: online_replicas(old) and new.client.exists(keys(created.game.id)[0]))
        settle(lambda: redis.sentinels[0].client.sentinel_failover("games"))
        settle(lambda: connection.servers.owner("any") is not first)
        assert move(store, created).stamp == new.client.hget(keys(created.game.id)[0], "stamp")


def test_a_quiet_workers_first_move_after_a_failover_goes_to_the_new_primary(tmp_path, monkeypatch):
    monkeypatch.setattr(servers, "SENTINEL_FRESH_SECONDS", 0.01)
    with Sentinels(tmp_path) as redis:
        old, new = redis.servers
        sentinel, store = redis.sentinels[0].client, store_at(redis.url)
        created = create(store)
        settle(lambda: online_replicas(old) and new.client.exists(keys(created.game.id)[0]))
        settle(lambda: sentinel.sentinel_failover("games"))
        settle(lambda: sentinel.sentinel_get_master_addr_by_name("games", True)[1] == new.port)
        assert move(store, created).stamp == new.client.hget(keys(created.game.id)[0], "stamp")


def test_with_the_wait_on_a_primary_that_has_no_replica_is_not_believed(running):
    url = running("password").url
    created, wary = create(store_at(url)), GameStore(client_of(url), TTL, replicas=1)
    refusal("store_unavailable", wary.load, created.game.id)
    refusal("store_unavailable", wary.load, "made since on the new primary")


def test_a_primary_that_is_silently_cut_off_from_its_replica_is_not_believed(tmp_path):
    prompt = ("--repl-diskless-sync-delay", "0")
    with (
        RedisServer(tmp_path / "old", *prompt) as old,
        Relay(old.port) as relay,
        RedisServer(tmp_path / "new", "--replicaof", "127.0.0.1", str(relay.port)) as new,
    ):
        stale = store_at(old.url, replicas=1)
        created = create(stale)
        assert stale.load(created.game.id).stamp == created.stamp
        relay.silence()
        new.client.replicaof("NO", "ONE")
        move(current := store_at(new.url), created)

        assert online_replicas(old) == 1, "The old primary has yet to notice"
        refusal("store_unavailable", stale.load, created.game.id)
        refusal("store_unavailable", stale.load, create(current).game.id)


def test_with_the_wait_on_a_full_redis_can_still_be_read(running):
    redis = running("sentinel")
    store = store_at(redis.url, replicas=1)
    created = create(store)
    with full(redis.servers[0]):
        assert store.load(created.game.id).stamp == created.stamp
    assert redis.servers[0].client.keys("*:probe") == []


def test_readiness_writes_to_every_shard_and_leaves_nothing(running):
    cluster = running("cluster")
    store = store_at(cluster.url)
    for server in cluster.servers:
        server.client.config_resetstat()
    store.check_ready()
    for server in cluster.servers:
        assert server.client.info("commandstats")["cmdstat_hset"]["calls"] == 1
        assert server.client.keys("*:ready*") == []


def game_on(cluster, store, shard):
    while cluster.owner(keys(game_id := secrets.token_hex(10))[0]) is not shard:
        pass
    return create(store, game_id)


def test_a_frozen_shard_does_not_hold_up_the_others(running, monkeypatch):
    cluster = running("cluster")
    # Long enough that these calls are still waiting, however slow the machine.
    monkeypatch.setattr("knockhouse.store.connection.servers.REPLY_SECONDS", 60)
    store = store_at(cluster.url)
    stuck, *others = (game_on(cluster, store, shard) for shard in cluster.servers)
    with ThreadPoolExecutor() as threads:
        cluster.servers[0].freeze()
        try:
            waiting = [threads.submit(store.load, stuck.game.id) for _ in range(2)]
            eventually(lambda: all(call.running() for call in waiting))
            assert all(move(store, move(store, other)) for other in others)
            assert not any(call.done() for call in waiting)
        finally:
            cluster.servers[0].thaw()


def test_a_game_is_followed_to_another_shard(running):
    cluster = running("cluster")
    store, (source, target, third) = store_at(cluster.url), cluster.servers
    created = game_on(cluster, store, source)
    slot = key_slot(keys(created.game.id)[0].encode())
    command(target, "SETSLOT", slot, "IMPORTING", command(source, "MYID"))
    command(source, "SETSLOT", slot, "MIGRATING", command(target, "MYID"))

    # With its two keys on different shards, a game must not look damaged, or be written to.
    *others, last = command(source, "GETKEYSINSLOT", slot, 100)
    source.client.migrate("127.0.0.1", target.port, others, 0, 20_000, auth=PASSWORD)
    refusal("store_unavailable", move, store, created)
    refusal("store_unavailable", store.load, created.game.id)
    # Once both have arrived it is played there, though the slot is still the source's.
    source.client.migrate("127.0.0.1", target.port, last, 0, 20_000, auth=PASSWORD)
    created = move(store, created)
    assert store.load(created.game.id).stamp == created.stamp
    for server in (target, source, third):
        command(server, "SETSLOT", slot, "NODE", command(target, "MYID"))
    assert move(store, created).stamp == target.client.hget(keys(created.game.id)[0], "stamp")
