"""JSON Schemas for requests, from the marshmallow schemas that check them."""

from typing import Any, cast

import marshmallow as ma

from knockhouse.api.fields import Field, JsonSchema, Shape, Union

SCHEMAS = "#/components/schemas/"


class RequestSchemas:
    def __init__(self) -> None:
        self.schemas: dict[str, JsonSchema] = {}

    def reference(self, shape: Shape | Union) -> str:
        name = shape.name if isinstance(shape, Union) else type(shape).__name__
        if name not in self.schemas:
            self.schemas[name] = (
                self._union(shape) if isinstance(shape, Union) else self._object(shape)
            )
        return SCHEMAS + name

    def of(self, field: Field) -> JsonSchema:
        schema: JsonSchema = self._named(field.admits())
        if field.allow_none:
            schema = {"anyOf": [*schema.get("oneOf", [schema]), {"type": "null"}]}
        if field.load_default not in (ma.missing, None):
            schema["default"] = field.load_default
        return schema

    def _named(self, schema: Any) -> Any:
        if isinstance(schema, Shape | Union):
            return self.reference(schema)
        if isinstance(schema, dict):
            return {key: self._named(value) for key, value in schema.items()}
        return list(map(self._named, schema)) if isinstance(schema, list) else schema

    def _object(self, shape: Shape) -> JsonSchema:
        fields = fields_of(shape)
        required = [name for name, field in fields.items() if field.required]
        return {
            "type": "object",
            "description": shape.__doc__,
            "properties": {
                name: {"description": field.description, **self.of(field)}
                for name, field in sorted(fields.items(), key=lambda item: not item[1].required)
            },
            **({"required": required} if required else {}),
            "additionalProperties": False,
        }

    def _union(self, union: Union) -> JsonSchema:
        mapping = {tag: self.reference(shape) for tag, shape in union.shapes.items()}
        schema = {
            "description": union.description,
            "oneOf": [{"$ref": r} for r in mapping.values()],
        }
        if union.tag:
            return schema | {"discriminator": {"propertyName": union.tag, "mapping": mapping}}
        return schema


def fields_of(shape: Shape) -> dict[str, Field]:
    return cast(dict[str, Field], shape.load_fields)
