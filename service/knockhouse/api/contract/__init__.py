"""The OpenAPI document. flask-smorest lists the routes, and their declarations fill it in."""

from collections.abc import Iterable
from copy import deepcopy
from typing import Any

from flask_smorest import Api

from knockhouse.api.access import SCHEMES
from knockhouse.api.contract import examples
from knockhouse.api.contract.operations import describe, parameter
from knockhouse.api.contract.replies import reply_schemas
from knockhouse.api.contract.requests import RequestSchemas
from knockhouse.api.problems import Problem
from knockhouse.api.resources.actions import ACTION
from knockhouse.api.routes import Routes

DESCRIPTION = """\
Calculators and stored games for Knock Poker and Knock Rummy.

**Credentials.** A game's id lets you watch. Its invite code lets you sit. A seat token lets you act
and see that hand. The host token lets you run the table, and shows no hand.

**Errors** are RFC 9457 problems with a stable `code`. 422 means that the request does not match
its schema; 409, that it does, but the rules or the game's state forbid it. A refused request
changes nothing.

**Compatibility.** Within `/v1` nothing is removed or renamed, but replies may gain fields, event
types and enum values. Ignore what you do not know. So that generated clients do, the values known
today are listed in `x-extensible-enum` rather than `enum`, and each union in a reply ends in a
catch-all, such as `OtherEvent`, that this release never sends.

**Limits.** 1 MiB a body, 10,000 hands a request, 64 characters a name, 100 rounds a match.
"""


class Contract(Api):  # type: ignore[misc]
    # Every status is listed, so there is no catch-all reply.
    DEFAULT_ERROR_RESPONSE_NAME = None

    def _register_error_handlers(self) -> None:
        """`problems.respond` handles every error."""

    def document(self, resources: Iterable[Routes]) -> dict[str, Any]:
        declared = {name: op for routes in resources for name, op in routes.operations.items()}
        document: dict[str, Any] = deepcopy(self.spec.to_dict())
        document["info"]["description"] = DESCRIPTION

        requests = RequestSchemas()
        requests.reference(ACTION)
        for path, item in document["paths"].items():
            if names := [found["name"] for found in item.pop("parameters", ())]:
                item["parameters"] = [parameter(name) for name in names]
            for method in item.keys() - {"parameters"}:
                item[method] |= describe(declared[item[method]["operationId"]], path, requests)
        examples.attach(document["paths"])

        replies = [op.reply for op in declared.values() if op.reply not in (None, str)]
        schemas = reply_schemas([Problem, *replies])
        if clashes := schemas.keys() & requests.schemas.keys():
            raise TypeError(f"A request and a reply cannot share a name: {clashes}")
        schemas |= requests.schemas
        document["components"] = {
            "securitySchemes": SCHEMES,
            "schemas": dict(sorted(schemas.items())),
        }
        order = ("openapi", "info", "tags", "paths", "components")
        return {key: document[key] for key in order}
