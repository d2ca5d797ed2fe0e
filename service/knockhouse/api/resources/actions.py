"""Playing."""

from typing import Any

from knockhouse.api.access import TOKEN
from knockhouse.api.card_fields import CardField
from knockhouse.api.fields import Choice, Field, Shape, Union, Whole
from knockhouse.api.game_fields import MAX_VERSION, retry_header
from knockhouse.api.house import house
from knockhouse.api.links import first_legal_action, link
from knockhouse.api.routes import Routes
from knockhouse.rules.actions import Action
from knockhouse.tables.credentials import Credential
from knockhouse.tables.replies import GameReply

routes = Routes("actions", "Playing a game.")


def _action(name: str, description: str, **fields: Field) -> tuple[str, Shape]:
    declared = {
        "__doc__": description,
        "type": Choice("The kind of action.", [name]),
        **fields,
        "expected_version": Whole(
            "Refuse the action unless this is the game's version.", 0, MAX_VERSION, default=None
        ),
    }
    return name, type(f"{name.capitalize()}Action", (Shape,), declared)()


ACTION = Union(
    "Action",
    "Something that a player does. Each of `you.legal_actions` can be posted as it is.",
    "type",
    dict(
        [
            _action("draw", "Draw a card.", source=Choice("From where.", ["stock", "discard"])),
            _action("discard", "Discard, and end the turn.", card=CardField("The card.")),
            _action(
                "knock",
                "Discard and knock. With no card, a pat knock in poker.",
                card=CardField("The card to discard.", default=None),
            ),
            _action("drop", "In poker, give up the hand after a knock."),
            _action("pass", "Do not draw: in poker after a knock, in rummy with no stock left."),
            _action("ready", "Ask for the next round."),
            _action("resume", "Come back from being away."),
        ]
    ),
)


@routes.operation(
    "POST",
    "/games/<game_id>/actions",
    id="act",
    access=TOKEN,
    body=ACTION,
    headers=retry_header(),
    reply=GameReply,
    replies_with="The game, and the events that the action caused, bots' answers included.",
    refusals=["unknown_card", "not_your_turn", "illegal_action", "stale_version"],
    examples={
        "Draw": {"type": "draw", "source": "stock"},
        "Discard": {"type": "discard", "card": "Kc"},
        "Knock": {"type": "knock", "card": "Q♠", "expected_version": 9},
    },
    links={
        "actAgain": first_legal_action(),
        "wait": link("getGame", "Read what happens next.", after="$response.body#/game/version"),
    },
)
def act(game_id: str, caller: Credential, body: dict[str, Any], key: str | None) -> GameReply:
    """Take an action

    Needs a seat token. Exactly the actions in `you.legal_actions` are accepted. A refusal has the
    game's `version` and your `legal_actions`.
    """
    action = Action(body["type"], body.get("source"), body.get("card"))
    return house().dealer.act(game_id, caller, action, body["expected_version"], key)
