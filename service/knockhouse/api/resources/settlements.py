"""The calculators for payouts: settle a round, and tally many."""

from typing import Any

from knockhouse.api.access import API_KEY
from knockhouse.api.card_fields import HandField, NameField, agreed, rules_field, seat_field
from knockhouse.api.fields import Either, Flag, Many, Nested, Shape, Whole
from knockhouse.api.routes import Routes
from knockhouse.base.values import MAX_ROUNDS, MAX_SEATS
from knockhouse.rules import tally
from knockhouse.rules.settlement import seat_names
from knockhouse.variants.poker import settlement as poker
from knockhouse.variants.rummy import settlement as rummy

routes = Routes("settlements", "Calculators for payouts. They need no game, token or Redis.")
MAX_NET = 10**12
_IMPOSSIBLE = ["unknown_card", "duplicate_card", "wrong_hand_size", "wrong_player_count"]


class _Named(Shape):
    name = NameField("Used in the texts. The default is `Seat N`.", default=None)


class _Round(Shape):
    knocker = seat_field("The seat that knocked, or null if nobody did.", null=True)
    dealer = seat_field("Decides who gets odd units. The default is the last seat.", default=None)


class PokerStayer(_Named):
    """A player who showed their hand."""

    cards = HandField("Their five cards.")
    dropped = Flag("False for a player who stayed.", only=False, optional=True)


class PokerDropper(_Named):
    """A player who dropped."""

    dropped = Flag("True for a player who dropped.", only=True)
    cards = HandField("Their cards, if known. They are checked, but never shown.", default=None)


_POKER_PLAYER = Either(
    "PokerPlayer", "A player who stayed or dropped.", PokerStayer(), "dropped", PokerDropper()
)


class PokerSettleRequest(_Round):
    """The end of a round of Knock Poker."""

    players = Many("Two to five, clockwise.", Nested("", _POKER_PLAYER), 2, MAX_SEATS)
    knocker_drew = Flag("False for a pat knock, made without drawing.", default=True)
    rules = rules_field("knock_poker")


@routes.operation(
    "POST",
    "/poker/settle",
    id="settlePokerRound",
    access=API_KEY,
    body=PokerSettleRequest(),
    pure=True,
    reply=poker.PokerSettlement,
    replies_with="Who won, and who pays whom.",
    refusals=[*_IMPOSSIBLE, "seat_out_of_range", "knocker_dropped", "drop_without_knock"],
    examples={
        "A beaten knocker": {
            "players": [
                {"name": "Ann", "cards": "Kh Kd 4s 4c 8h"},
                {"name": "Bob", "cards": "9c 9d 9h 2s 5d"},
                {"name": "Cy", "dropped": True},
            ],
            "knocker": 0,
            "rules": {"preset": "classic"},
        }
    },
)
def settle_poker_round(body: dict[str, Any]) -> poker.PokerSettlement:
    """Settle a round of Knock Poker

    Stored games are settled by the same code.
    """
    players = body["players"]
    return poker.settle(
        agreed("knock_poker", body),
        [player["cards"] or () for player in players],
        knocker_drew=body["knocker_drew"],
        dropped=[seat for seat, player in enumerate(players) if player.get("dropped")],
        **_table(body),
    )


class RummyPlayerWithCards(_Named):
    """A player whose hand is to be counted."""

    cards = HandField("10 cards for two players, 7 for three or four, 6 for five or six.")


class RummyPlayerWithCount(_Named):
    """A player whose deadwood is already counted."""

    deadwood_points = Whole("Their deadwood's total.", 0, 100)


_RUMMY_PLAYER = Either(
    "RummyPlayer",
    "A player with cards, or with just a count.",
    RummyPlayerWithCards(),
    "deadwood_points",
    RummyPlayerWithCount(),
)


class RummySettleRequest(_Round):
    """The end of a round of Knock Rummy."""

    players = Many("Two to six, clockwise.", Nested("", _RUMMY_PLAYER), 2, MAX_SEATS)
    rules = rules_field("knock_rummy")


@routes.operation(
    "POST",
    "/rummy/settle",
    id="settleRummyRound",
    access=API_KEY,
    body=RummySettleRequest(),
    pure=True,
    reply=rummy.RummySettlement,
    replies_with="Who won, and who pays whom.",
    refusals=[*_IMPOSSIBLE, "seat_out_of_range", "knock_above_limit", "impossible_deadwood"],
    examples={
        "A failed knock": {
            "players": [
                {"name": "Ann", "cards": "7h 8h 9h Qs Qd Qc 10d"},
                {"name": "Bob", "deadwood_points": 9},
                {"name": "Cy", "deadwood_points": 30},
            ],
            "knocker": 0,
        }
    },
)
def settle_rummy_round(body: dict[str, Any]) -> rummy.RummySettlement:
    """Settle a round of Knock Rummy

    Each hand is counted in its best arrangement. Stored games are settled by the same code.
    """
    hands = [player.get("cards", player.get("deadwood_points")) for player in body["players"]]
    return rummy.settle(agreed("knock_rummy", body), hands, **_table(body))


def _table(body: dict[str, Any]) -> dict[str, Any]:
    names = seat_names([player["name"] for player in body["players"]])
    return {"names": names, "dealer": body["dealer"], "knocker": body["knocker"]}


class TallyRequest(Shape):
    """Some rounds' nets."""

    rounds = Many(
        "A row for each round.",
        Many(
            "What each player won or lost. A row sums to zero.",
            Whole("A net.", -MAX_NET, MAX_NET),
            1,
            tally.MAX_PLAYERS,
        ),
        0,
        MAX_ROUNDS,
    )
    names = Many("Used in the texts.", NameField("A name."), 1, tally.MAX_PLAYERS, default=None)


@routes.operation(
    "POST",
    "/tally",
    id="tallyRounds",
    access=API_KEY,
    body=TallyRequest(),
    pure=True,
    reply=tally.Tally,
    replies_with="The balances, and how to settle up.",
    refusals=["ragged_round", "unbalanced_round", "wrong_player_count"],
    examples={
        "Two rounds": {"rounds": [[-13, 34, -21], [5, -2, -3]], "names": ["Ann", "Bob", "Cy"]}
    },
)
def tally_rounds(body: dict[str, Any]) -> tally.Tally:
    """Add up rounds and settle up

    Finds the fewest payments that clear everyone's balance.
    """
    return tally.tally(body["rounds"], body["names"])
