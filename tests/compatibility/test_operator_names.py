"""Released settings, commands and flags. Add to these lists; never change or remove."""

import pytest

from knockhouse.cli import main
from knockhouse.runtime.settings import Settings

SETTINGS = {
    "KNOCKHOUSE_REDIS_URL": "redis://localhost:6380/1",
    "REDIS_URL": "redis://localhost",
    "KNOCKHOUSE_WAIT_FOR_REPLICAS": "1",
    "KNOCKHOUSE_GAME_TTL_SECONDS": "60",
    "KNOCKHOUSE_API_KEYS": "one,two",
    "KNOCKHOUSE_CREATE_LIMIT": "0",
    "KNOCKHOUSE_TRUSTED_PROXIES": "1",
    "KNOCKHOUSE_PATH_PREFIX": "/cards",
    "KNOCKHOUSE_CORS_ORIGINS": "https://example.com",
    "KNOCKHOUSE_MAX_WAIT_SECONDS": "30",
    "KNOCKHOUSE_HEARTBEAT_SECONDS": "5",
    "KNOCKHOUSE_MAX_WAITERS": "10",
    "KNOCKHOUSE_BODY_TIMEOUT_SECONDS": "5",
    "KNOCKHOUSE_BROWSER_TABLE": "off",
    "KNOCKHOUSE_LOG_FORMAT": "text",
    "KNOCKHOUSE_LOG_LEVEL": "debug",
}
FLAGS = {
    "serve": {"--host", "--port", "--workers", "--data-dir"},
    "verify": set(),
    "openapi": set(),
    "arena": {"--deals", "--seed", "--rule"},
    "check": {"--api-key", "--timeout"},
}


@pytest.mark.parametrize("name", SETTINGS)
def test_a_released_setting_still_has_an_effect(name):
    base = {"REDIS_URL": "redis://elsewhere"}
    assert Settings.read(base | {name: SETTINGS[name]}) != Settings.read(base)


@pytest.mark.parametrize("command", FLAGS)
def test_a_released_command_still_has_its_flags(command):
    assert FLAGS[command] <= {
        flag for param in main.commands[command].params for flag in param.opts
    }
