"""What openapi-generator's clients need. None of it changes what a schema admits."""

from knockhouse.api.blueprint import SCHEMAS
from knockhouse.api.contract.patterns import objects_in
from knockhouse.api.contract.requests import JsonSchema


def suit_generators(schemas: dict[str, JsonSchema]) -> None:
    _mark_long_integers(schemas)
    for name in ("Analysis", "Settlement"):
        _loosen_flattened_fields(schemas[name], schemas)
        # Without this, Java refuses null even in a field that allows it.
        schemas[name]["x-nullable"] = True
    schemas["Result"]["additionalProperties"] = True  # Keeps a variant's own fields, likewise.
    # Go cannot write a null that it has read as a member of a union, so it is shown no union.
    rules = schemas["RecordSetup"]["properties"]["rules"]
    rules |= {
        "patternProperties": {"^": rules["additionalProperties"]},
        "additionalProperties": True,
    }


def _mark_long_integers(schemas: dict[str, JsonSchema]) -> None:
    """An integer is taken to have 32 bits, and a sum of money can need more."""
    schemas["Payment"]["properties"]["amount"]["format"] = "int64"
    for schema in objects_in(schemas):
        is_integer = schema.get("type") == "integer" and "enum" not in schema
        if is_integer and ("minimum" not in schema or schema.get("maximum", 0) >= 2**31):
            schema["format"] = "int64"


def _loosen_flattened_fields(union: JsonSchema, schemas: dict[str, JsonSchema]) -> None:
    """In TypeScript, a union with no tag becomes one class with every member's fields.

    That class fails on a list of objects that one member lacks, and drops a part of any object
    that differs by member. The last member has the last word, and it is the catch-all: listing
    those fields there, with no type, has them passed on as they were sent.
    """
    members = [schemas[one["$ref"].removeprefix(SCHEMAS)]["properties"] for one in union["anyOf"]]
    members[-1] |= {
        name: {"description": "Its type depends on the variant."}
        for fields in members
        for name, field in fields.items()
        if name not in members[-1] and _holds_objects(field, schemas)
    }


def _holds_objects(field: JsonSchema, schemas: dict[str, JsonSchema]) -> bool:
    name = field.get("items", field).get("$ref", "").removeprefix(SCHEMAS)
    return name in schemas and "properties" in schemas[name]
