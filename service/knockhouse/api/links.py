"""OpenAPI links, which lead a tool from one operation on a game to the next."""

from typing import Any

Link = dict[str, Any]


def link(
    operation: str, description: str, *, token: str = "", body: Any = None, **parameters: str
) -> Link:
    """`token` points at the credential in this reply. Without it, the caller keeps their own."""
    described: Link = {
        "operationId": operation,
        "description": description,
        "parameters": {"game_id": "$response.body#/game/id", **parameters},
    }
    if body:
        # OpenAPI allows an object here, but the most used generator refuses one.
        described["requestBody" if isinstance(body, str) else "x-body"] = body
    if token:
        # OpenAPI's own links cannot carry a credential.
        described["description"] += f" Send this reply's `{token[1:]}` as the token."
        described["x-token"] = f"$response.body#{token}"
    return described


def first_legal_action(token: str = "") -> Link:
    body = "$response.body#/game/you/legal_actions/0"
    return link("act", "Play the first of the legal actions, if any.", token=token, body=body)
