"""House rules: a variant declares them once, as a struct with defaults, limits and descriptions."""

from collections.abc import Mapping
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta

from knockhouse.base.refusals import Refusal, quoted, suggestion
from knockhouse.base.values import Value, doc

Amount = Annotated[int, Meta(ge=0, le=1_000_000)]
MaxTurns = Annotated[
    int, doc("A round ends as `no_knock` after this many turns without a knock.", ge=1, le=1000)
]
Presets = Mapping[str, Mapping[str, Any]]


class Rules(Value, frozen=True):
    """The house rules as applied, with every default filled in."""


R = TypeVar("R", bound=Rules)


def agree(kind: type[R], presets: Presets, given: Mapping[str, Any]) -> R:
    """The defaults, overridden by the preset in `given`, overridden by its other rules."""
    chosen = dict(given)
    preset = chosen.pop("preset", None)
    if preset is not None and preset not in presets:
        detail = f"There is no preset {quoted(str(preset))}. {suggestion(str(preset), presets)}"
        raise Refusal("invalid_request", detail, "/rules/preset")
    for name in chosen:
        if name not in kind.__struct_fields__:
            detail = f"There is no rule {quoted(name)}. {suggestion(name, kind.__struct_fields__)}"
            raise Refusal("invalid_request", detail, "/rules")
    try:
        return msgspec.convert({**presets.get(preset, {}), **chosen}, kind)
    except msgspec.ValidationError as error:
        raise Refusal("invalid_request", f"Bad house rule: {error}.", "/rules") from None


def describe(kind: type[Rules]) -> dict[str, dict[str, Any]]:
    """Each rule's `description`, `type`, `default` and `nullable`, and its range or `choices`."""
    described = {}
    for name, schema in msgspec.json.schema(kind)["$defs"][kind.__name__]["properties"].items():
        options = schema.get("anyOf", [schema])
        main = next(option for option in options if option.get("type") != "null")
        described[name] = {
            "description": schema["description"],
            "type": "string" if "enum" in main else main["type"],
            "default": schema["default"],
            "nullable": len(options) > 1,
            "minimum": main.get("minimum"),
            "maximum": main.get("maximum"),
            "choices": main.get("enum"),
        }
    return described
