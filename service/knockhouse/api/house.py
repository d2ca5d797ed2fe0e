"""What routes work with."""

from dataclasses import dataclass

from flask import current_app

from knockhouse import logs
from knockhouse.dealer.dealer import Dealer
from knockhouse.dealer.live import Live
from knockhouse.dealer.opening import Opener
from knockhouse.settings import Settings
from knockhouse.store import audit
from knockhouse.store.games import GameStore
from knockhouse.store.link import Link


@dataclass(frozen=True, slots=True)
class House:
    settings: Settings
    link: Link
    store: GameStore
    opener: Opener
    dealer: Dealer
    live: Live

    def warn_about_redis(self) -> None:
        for warning in audit.warnings(self.link):
            logs.write("warning", warning)


def house() -> House:
    found: House = current_app.extensions["knockhouse"]
    return found
