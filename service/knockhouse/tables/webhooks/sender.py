"""Signing and posting one message, as https://www.standardwebhooks.com specifies."""

import base64
import hmac
import logging
import ssl
import time
from contextlib import AbstractContextManager, nullcontext
from functools import cache

import gevent
import urllib3
from gevent import monkey

from knockhouse import __version__
from knockhouse.runtime.apps import MAX_APPS, App

TIMEOUT_SECONDS = 10
MAX_REPLY_BYTES = 16_384
KEPT_CONNECTIONS = 32

# Its warnings quote the address, which may hold a secret.
logging.getLogger("urllib3").setLevel(logging.ERROR)


class NotDelivered(Exception):
    def __init__(self, reason: str, detail: str) -> None:
        super().__init__(detail)
        self.reason = reason  # One of a few words, for the metrics.


def send(app: App, message_id: str, body: bytes) -> None:
    """Return once the app's receiver has answered 2xx."""
    try:
        with _time_limit():
            status = _post(str(app.webhook_url), body, _headers(app, message_id, body))
    except (urllib3.exceptions.HTTPError, OSError) as error:
        raise _explained(error) from None
    if not 200 <= status < 300:
        raise NotDelivered("status", f"The receiver answered {status}.")


def _headers(app: App, message_id: str, body: bytes) -> dict[str, str]:
    timestamp = str(int(time.time()))
    signed = f"{message_id}.{timestamp}.".encode() + body
    signatures = (hmac.digest(secret, signed, "sha256") for secret in app.webhook_secrets)
    return {
        "Content-Type": "application/json",
        "User-Agent": f"Knockhouse/{__version__}",
        "webhook-id": message_id,
        "webhook-timestamp": timestamp,
        "webhook-signature": " ".join(f"v1,{base64.b64encode(s).decode()}" for s in signatures),
    }


def _post(url: str, body: bytes, headers: dict[str, str]) -> int:
    response = _connections().request(
        "POST", url, body=body, headers=headers, redirect=False, preload_content=False
    )
    try:
        # A reply that is read to its end frees the connection for reuse. A longer one is cut off.
        response.read(MAX_REPLY_BYTES, decode_content=False)
    finally:
        response.close()
        response.release_conn()
    return response.status


@cache
def _connections() -> urllib3.PoolManager:
    return urllib3.PoolManager(
        num_pools=MAX_APPS,
        maxsize=KEPT_CONNECTIONS,
        retries=False,
        timeout=TIMEOUT_SECONDS,
        # Otherwise every new connection stops the worker to read the system's certificates.
        ssl_context=ssl.create_default_context(),
    )


def _time_limit() -> AbstractContextManager[object]:
    """urllib3's timeout is for each read, which a receiver that trickles its reply never meets."""
    if not monkey.is_module_patched("socket"):
        return nullcontext()
    limit: AbstractContextManager[object] = gevent.Timeout(TIMEOUT_SECONDS, TimeoutError)
    return limit


def _explained(error: Exception) -> NotDelivered:
    """In words of our own, since urllib3's can quote the address."""
    errors = urllib3.exceptions
    if isinstance(error, errors.NameResolutionError):
        return NotDelivered("connection", "The receiver's host name was not found.")
    if isinstance(error, errors.SSLError):
        return NotDelivered("connection", f"TLS failed: {error}")
    # urllib3 makes a refused connection a kind of timeout.
    if isinstance(error, errors.NewConnectionError):
        return NotDelivered("connection", "No connection could be made to the receiver.")
    if isinstance(error, errors.TimeoutError | TimeoutError):
        return NotDelivered("timeout", f"The receiver did not answer in {TIMEOUT_SECONDS} seconds.")
    return NotDelivered("connection", "The receiver broke off, or did not answer in HTTP.")
