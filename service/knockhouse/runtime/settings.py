"""Settings, read once from `KNOCKHOUSE_*` environment variables. docs/operations.md lists them."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any

from knockhouse.runtime.redis_url import RedisUrl

PREFIX = "KNOCKHOUSE_"


class CannotStart(Exception):
    """Something that the operator must put right. The message says what."""


@dataclass(frozen=True, slots=True)
class Settings:
    redis_url: RedisUrl | None = None
    wait_for_replicas: int = 0
    game_ttl_seconds: int = 7 * 24 * 3600
    api_keys: tuple[str, ...] = field(default=(), repr=False)
    create_limit: int = 600
    trusted_proxies: int = 0
    path_prefix: str = ""
    cors_origins: tuple[str, ...] = ("*",)
    max_wait_seconds: int = 8
    heartbeat_seconds: int = 15
    max_waiters: int = 5000
    body_timeout_seconds: int = 10
    browser_table: bool = True
    log_format: str = "auto"
    log_level: str = "info"

    @classmethod
    def read(cls, environ: Mapping[str, str]) -> "Settings":
        values = {}
        for variable, text in _given(environ).items():
            name = variable.removeprefix(PREFIX).lower()
            try:
                values[name] = _READERS[name](text)
            except ValueError as error:
                # The value is left out, as it may hold a password.
                raise CannotStart(f"{variable} {error}.") from None
        if values.get("wait_for_replicas") and "redis_url" not in values:
            raise CannotStart(
                f"{PREFIX}WAIT_FOR_REPLICAS needs {PREFIX}REDIS_URL: a private Redis has none."
            )
        return cls(**values)


def _given(environ: Mapping[str, str]) -> dict[str, str]:
    given = {}
    for variable, text in environ.items():
        name = variable.removeprefix(PREFIX).lower()
        if not variable.startswith(PREFIX):
            continue
        if name not in _READERS:
            # Only a near miss is an error: Kubernetes sets KNOCKHOUSE_PORT and others by itself.
            if near := get_close_matches(name, _READERS, n=1, cutoff=0.75):
                meant = PREFIX + near[0].upper()
                raise CannotStart(f"{variable} is not a setting. Did you mean {meant}?")
        elif text.strip():
            given[variable] = text.strip()
    if PREFIX + "REDIS_URL" not in given and (url := environ.get("REDIS_URL", "").strip()):
        given["REDIS_URL"] = url
    return given


def _number(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not re.fullmatch("[0-9]{1,12}", text) or not least <= int(text) <= most:
            raise ValueError(f"must be a whole number from {least} to {most}")
        return int(text)

    return read


def _choice(*choices: str) -> Callable[[str], str]:
    def read(text: str) -> str:
        if text.lower() not in choices:
            raise ValueError(f"must be one of {', '.join(choices)}")
        return text.lower()

    return read


def _switch(text: str) -> bool:
    yes, no = ("true", "on", "yes", "1"), ("false", "off", "no", "0")
    return _choice(*yes, *no)(text) in yes


def _list(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _api_keys(text: str) -> tuple[str, ...]:
    keys = _list(text)
    if not keys or not all(re.fullmatch("[!-~]+", key) for key in keys):
        raise ValueError("must be keys of visible ASCII characters, separated by commas")
    return tuple(keys)


def _origins(text: str) -> tuple[str, ...]:
    origins = [origin.rstrip("/").lower() for origin in _list(text)]
    if origins == ["none"]:
        return ()
    if not all(re.fullmatch(r"\*|[a-z][a-z0-9+.-]*://[][a-z0-9_.:-]+", o) for o in origins):
        raise ValueError("must be *, none, or origins such as https://example.com with no path")
    return tuple(origins)


def _path_prefix(text: str) -> str:
    parts = [part for part in text.split("/") if part]
    if not all(re.fullmatch(r"[A-Za-z0-9_~-][A-Za-z0-9_.~-]*", part) for part in parts):
        raise ValueError("must be a plain path such as /cards")
    # Requests are served with or without the prefix, so it must not look like one of them.
    if parts and parts[0] in {"v1", "docs", "table", "healthz", "readyz", "metrics"}:
        raise ValueError(f"cannot begin with /{parts[0]}, which is one of the service's own paths")
    return "".join(f"/{part}" for part in parts)


_READERS: dict[str, Callable[[str], Any]] = {
    "redis_url": RedisUrl.parse,
    "wait_for_replicas": _number(0, 10),
    "game_ttl_seconds": _number(1, 10 * 365 * 24 * 3600),
    "api_keys": _api_keys,
    "create_limit": _number(0, 10**9),
    "trusted_proxies": _number(0, 10),
    "path_prefix": _path_prefix,
    "cors_origins": _origins,
    "max_wait_seconds": _number(0, 30),
    "heartbeat_seconds": _number(1, 60),
    "max_waiters": _number(0, 100_000),
    "body_timeout_seconds": _number(1, 300),
    "browser_table": _switch,
    "log_format": _choice("auto", "json", "text"),
    "log_level": _choice("debug", "info", "warning", "error"),
}
