"""Examples of parameters and replies. `make openapi` records them from a running service."""

import json
from importlib.resources import files
from typing import Any

Json = dict[str, Any]


def attach(document: Json) -> None:
    """A success is named after its request, and a problem after its code."""
    recorded = json.loads((files(__package__) / "examples.json").read_bytes())
    # These problems read the same on every operation.
    shared = {code: _shown(example) for code, example in recorded.get("*", {}).items()}
    document["components"]["examples"] = shared
    for item in document["paths"].values():
        for method in (key for key in item if key != "parameters"):
            operation = item[method]
            own = recorded.get(operation["operationId"], {})
            for parameter in (*item.get("parameters", ()), *operation.get("parameters", ())):
                _add_to_parameter(parameter, own)
            for status, response in operation["responses"].items():
                examples = {
                    code: {"$ref": f"#/components/examples/{code}"}
                    for code in response.get("x-problem-codes", ())
                    if code in shared
                } | {name: _shown(e) for name, e in own.items() if str(e["status"]) == status}
                for content in response.get("content", {}).values():
                    content["examples"] = examples


def _add_to_parameter(parameter: Json, examples: Json) -> None:
    if parameter["name"] == "game_id":
        parameter["example"] = "putyourowngameidhere"  # A recorded id would look as if it worked.
    for example in examples.values():
        if parameter["name"] in example.get("parameters", ()):
            parameter.setdefault("example", example["parameters"][parameter["name"]])


def _shown(example: Json) -> Json:
    return {"summary": example["summary"], "value": example["reply"]}
