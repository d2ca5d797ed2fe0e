"""Playing."""

from typing import Any

from knockhouse.api.access import TOKEN
from knockhouse.api.card_fields import CardField
from knockhouse.api.fields import Choice, Field, Shape, Union, Whole
from knockhouse.api.game_fields import MAX_VERSION, retry_header
from knockhouse.api.house import house
from knockhouse.api.links import first_legal_action, link
from knockhouse.api.routes import Routes
from knockhouse.rules.actions import Action, ActionField, ActionType
from knockhouse.tables.commands import Act
from knockhouse.tables.credentials import Credential
from knockhouse.tables.replies import GameReply
from knockhouse.variants import action_types

routes = Routes("actions", "Playing a game.")


def _field(field: ActionField) -> Field:
    options: dict[str, Any] = {} if field.required else {"default": None}
    if field.choices:
        return Choice(field.description, field.choices, **options)
    return CardField(field.description, **options)


def _shape(kind: ActionType) -> Shape:
    declared: dict[str, Any] = {
        "__doc__": kind.description,
        "type": Choice("The kind of action.", [kind.name]),
        **{field.name: _field(field) for field in kind.fields},
        "expected_version": Whole(
            "Refuse the action unless this is the game's version.", 0, MAX_VERSION, default=None
        ),
    }
    shape: Shape = type(f"{kind.name.capitalize()}Action", (Shape,), declared)()
    return shape


ACTION = Union(
    "Action",
    "Something that a player does. Each of `you.legal_actions` can be posted as it is.",
    "type",
    {kind.name: _shape(kind) for kind in action_types()},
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
def act(game_id: str, caller: Credential, body: dict[str, Any], key: str | None) -> Any:
    """Take an action

    Needs a seat token. Exactly the actions in `you.legal_actions` are accepted. A refusal has the
    game's `version` and your `legal_actions`.
    """
    action = Action(body["type"], body.get("source"), body.get("card"), body.get("take"))
    return house().tables.run(game_id, caller, Act(action, body["expected_version"]), key).reply
