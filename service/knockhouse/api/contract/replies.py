"""JSON Schemas for replies, from the structs that are sent."""

from collections.abc import Iterable
from typing import Any

import msgspec

from knockhouse.api.contract.requests import SCHEMAS
from knockhouse.api.fields import JsonSchema
from knockhouse.api.problems import CODES
from knockhouse.game.events import EVENT_TYPES
from knockhouse.variants import VARIANTS


def reply_schemas(replies: Iterable[type | None]) -> dict[str, JsonSchema]:
    # Views are typed with these base classes, and hold one variant's own.
    by_variant: dict[str, list[type]] = {
        "Rules": [variant.rules_type for variant in VARIANTS.values()],
        "Analysis": [variant.analysis_type for variant in VARIANTS.values()],
        "Settlement": [variant.settlement_type for variant in VARIANTS.values()],
    }
    types = [*replies, *EVENT_TYPES, *(kind for kinds in by_variant.values() for kind in kinds)]
    _, found = msgspec.json.schema_components(types, ref_template=SCHEMAS + "{name}")
    del found["Result"]
    found["Problem"]["properties"]["code"]["enum"] = list(CODES)
    schemas = {name: _as_sent(schema) for name, schema in found.items()}
    for name, kinds in by_variant.items():
        options = [{"$ref": SCHEMAS + kind.__name__} for kind in kinds]
        schemas[name] = {"description": schemas[name]["description"], "anyOf": options}
    return schemas | _events(schemas)


def _as_sent(struct: JsonSchema) -> JsonSchema:
    # A default only saves typing in Python: the field is still always sent.
    fields = struct["properties"]
    required = [
        n for n, field in fields.items() if n in struct.get("required", ()) or "default" in field
    ]
    properties = {name: _extensible(field) for name, field in fields.items()}
    for field in properties.values():
        field.pop("default", None)
    schema = struct | {"properties": properties, "required": required}
    del schema["title"]
    return schema


def _extensible(schema: Any) -> Any:
    """Generated clients reject a value outside an `enum`, so lists of words are left open."""
    if isinstance(schema, list):
        return list(map(_extensible, schema))
    if not isinstance(schema, dict):
        return schema
    opened = {key: _extensible(value) for key, value in schema.items() if key != "enum"}
    if values := schema.get("enum"):
        if isinstance(values[0], str):
            return opened | {"type": "string", "x-extensible-enum": values}
        return opened | {"type": "integer", "enum": values}
    return opened


def _events(schemas: dict[str, JsonSchema]) -> dict[str, JsonSchema]:
    mapping = {}
    for kind in EVENT_TYPES:
        tag = kind.__struct_config__.tag
        about = {"description": "The kind of event.", "type": "string", "enum": [tag]}
        schemas[kind.__name__]["properties"]["type"] = about
        mapping[tag] = SCHEMAS + kind.__name__

    common = schemas["Event"]
    other = common | {"description": "An event of a type that a later release has added."}
    other["properties"] = common["properties"] | {
        "type": {
            "description": "The kind of event.",
            "type": "string",
            "not": {"enum": list(mapping)},
        }
    }
    event = {
        "description": "Something that happened. A viewer gets only the fields that they may see.",
        "oneOf": [{"$ref": ref} for ref in (*mapping.values(), SCHEMAS + "OtherEvent")],
        "discriminator": {"propertyName": "type", "mapping": mapping},
    }
    return {"Event": event, "OtherEvent": other}
