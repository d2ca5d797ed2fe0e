"""Examples of parameters and replies. `make openapi` records them from a running service."""

import json
from importlib.resources import files
from typing import Any

Json = dict[str, Any]


def attach(document: Json) -> None:
    """A reply's example has the same name as that of the request that it answers."""
    recorded = json.loads((files(__package__) / "examples.json").read_bytes())
    for item in document["paths"].values():
        for method in (key for key in item if key != "parameters"):
            operation = item[method]
            parameters = [*item.get("parameters", ()), *operation.get("parameters", ())]
            for name, example in recorded.get(operation["operationId"], {}).items():
                for parameter in parameters:
                    if parameter["name"] in example["parameters"]:
                        parameter.setdefault("example", example["parameters"][parameter["name"]])
                response = operation["responses"].get(str(example["status"]), {})
                for content in response.get("content", {}).values():
                    shown = {"summary": example["summary"], "value": example["reply"]}
                    content.setdefault("examples", {})[name] = shown
