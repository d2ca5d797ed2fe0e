"""Where Redis is: one URL for a single server, for Sentinel or for Cluster."""

import re
import ssl
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal
from urllib.parse import unquote

_FORM = re.compile(
    r"(?P<scheme>unix|rediss?(?:\+sentinel|\+cluster)?)://"
    # People leave passwords unescaped, so one runs to the last @ before the options.
    r"(?:(?P<user>[^:@/?]*)(?::(?P<password>(?:(?!\?[a-z_]+=).)*))?@)?"
    r"(?P<hosts>[^/?@]*)(?P<path>[^?]*)(?:\?(?P<query>.*))?"
)
_HOST = re.compile(r"(?:\[(?P<v6>[0-9a-fA-F:]+)\]|(?P<name>[\w.-]+))(?::(?P<port>[0-9]{1,5}))?")
_FILES = ("ssl_ca_certs", "ssl_certfile", "ssl_keyfile")
_TLS_OPTIONS = (*_FILES, "ssl_cert_reqs", "ssl_check_hostname", "ssl_verify_strict")
_SENTINEL_OPTIONS = ("sentinel_username", "sentinel_password")
OPTIONS = ("db", "username", "password", *_TLS_OPTIONS, *_SENTINEL_OPTIONS)


@dataclass(frozen=True, slots=True)
class RedisUrl:
    kind: Literal["single", "unix", "sentinel", "cluster"]
    hosts: tuple[tuple[str, int], ...] = ()
    name: str = ""  # The socket's path, or the name under which Sentinel knows the primary.
    tls: dict[str, Any] | None = None
    db: int = 0
    login: dict[str, Any] = field(default_factory=dict, repr=False)
    sentinel_login: dict[str, str] = field(default_factory=dict, repr=False)

    @classmethod
    def parse(cls, text: str) -> "RedisUrl":
        """Raises ValueError with the end of a sentence that starts with the setting's name."""
        if not (url := _FORM.fullmatch(text)):
            raise ValueError(
                "must be a URL that starts with redis://, rediss://, unix://, "
                "redis+sentinel:// or redis+cluster://"
            )
        options = _options(url["query"] or "", url["scheme"])
        given = {"username": unquote(url["user"] or ""), "password": unquote(url["password"] or "")}
        login = {key: value for key in given if (value := given[key] or options.get(key))}
        if url["scheme"] == "unix":
            if url["hosts"] or not url["path"]:
                raise ValueError("must give a socket's full path, as in unix:///run/redis.sock")
            return cls("unix", name=unquote(url["path"]), db=_db(options.get("db")), login=login)

        secure, _, mode = url["scheme"].partition("+")
        tls = _tls(options) if secure == "rediss" else None
        hosts = tuple(
            _host(h, 26379 if mode == "sentinel" else 6379) for h in url["hosts"].split(",")
        )
        path = url["path"].strip("/")
        if mode == "sentinel":
            name, _, db = path.partition("/")
            if not name:
                raise ValueError(
                    "must name the primary, as in redis+sentinel://host:26379/mymaster"
                )
            guard = {
                k.removeprefix("sentinel_"): options[k] for k in _SENTINEL_OPTIONS if k in options
            }
            return cls(
                "sentinel", hosts, unquote(name), tls, _db(db or options.get("db")), login, guard
            )
        number = _db(path or options.get("db"))
        if mode == "cluster":
            if number:
                raise ValueError("cannot choose a database in a Redis Cluster")
            return cls("cluster", hosts, tls=tls, login=login)
        if len(hosts) > 1:
            raise ValueError("can list several hosts only with +sentinel or +cluster")
        return cls("single", hosts, tls=tls, db=number, login=login)


def _options(query: str, scheme: str) -> dict[str, str]:
    # Not parse_qsl, which would turn a password's + into a space.
    pairs = (part.partition("=") for part in query.split("&") if part)
    options = {name: unquote(value) for name, _, value in pairs}
    if options.keys() - set(OPTIONS):
        # It is not named, as it may be part of a password with an unescaped ? or &.
        raise ValueError(f"has an unknown option; the options are {', '.join(OPTIONS)}")
    if options.keys() & set(_TLS_OPTIONS) and not scheme.startswith("rediss"):
        raise ValueError("has TLS options, so it must start with rediss")
    if options.keys() & set(_SENTINEL_OPTIONS) and not scheme.endswith("+sentinel"):
        raise ValueError("has Sentinel options, so it must start with redis+sentinel://")
    return options


def _host(text: str, default_port: int) -> tuple[str, int]:
    host = _HOST.fullmatch(text)
    if not host or not 0 < int(host["port"] or default_port) <= 65535:
        raise ValueError("must give each server as host or host:port")
    return host["v6"] or host["name"], int(host["port"] or default_port)


def _db(text: str | None) -> int:
    if text and not re.fullmatch("[0-9]{1,5}", text):
        raise ValueError("must give the database as a number")
    return int(text or 0)


def _tls(options: dict[str, str]) -> dict[str, Any]:
    tls: dict[str, Any] = {key: options[key] for key in _FILES if key in options}
    for key, path in tls.items():
        if not Path(path).is_file():
            raise ValueError(f"has {key}={path}, which is not a file")
    tls["ssl_cert_reqs"] = options.get("ssl_cert_reqs", "required").lower()
    if tls["ssl_cert_reqs"] not in {"required", "optional", "none"}:
        raise ValueError("must have ssl_cert_reqs as required, optional or none")
    if _is_off(options, "ssl_verify_strict"):
        # From Python 3.13, a certificate that departs from RFC 5280 is refused by default.
        tls["ssl_exclude_verify_flags"] = [ssl.VERIFY_X509_STRICT]
    check = not _is_off(options, "ssl_check_hostname")
    return tls | {"ssl_check_hostname": check and tls["ssl_cert_reqs"] != "none"}


def _is_off(options: dict[str, str], name: str) -> bool:
    return options.get(name, "true").lower() in {"false", "no", "0"}
