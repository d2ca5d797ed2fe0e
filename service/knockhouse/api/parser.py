"""webargs' parser, made to ignore nothing that was sent, and to point at each fault."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import Any, NoReturn

import marshmallow as ma
from flask import Request, request
from webargs.flaskparser import FlaskParser

from knockhouse.api import body, threads
from knockhouse.api.problems import InputError, InvalidInput, Location
from knockhouse.inputs.fields import MAX_ERRORS
from knockhouse.inputs.schemas import Schema, faults

REMEMBERED_INPUTS, REMEMBERED_BYTES = 4096, 128
_LOCATIONS: dict[str, Location] = {"json": "body", "query": "query", "headers": "header"}


class Parser(FlaskParser):
    def __init__(self) -> None:
        super().__init__()
        self._remembered: dict[tuple[Schema, body.Body], Any] = {}

    def parse(self, *args: Any, **options: Any) -> Any:
        schema, is_body = args[0], options["location"] == "json"
        work = partial(super().parse, *args, **options)
        if schema.recurs:
            sent = body.received() if is_body else body.Body(request.query_string, None)
            if len(sent.data) + len(sent.charset or "") <= REMEMBERED_BYTES:
                return self._once((schema, sent), work)
        return threads.run(work) if is_body else work()

    def _once(self, key: tuple[Schema, body.Body], work: Callable[[], Any]) -> Any:
        if (value := self._remembered.get(key)) is None:
            if len(self._remembered) >= REMEMBERED_INPUTS:
                self._remembered.clear()
            value = self._remembered[key] = work()
        return value

    def load_json(self, req: Request, schema: ma.Schema) -> Any:
        return body.received().decode()

    def load_querystring(self, req: Request, schema: ma.Schema) -> dict[str, Any]:
        return {name: sent[0] if len(sent) == 1 else sent for name, sent in req.args.lists()}

    def load_headers(self, req: Request, schema: Any) -> dict[str, str]:
        return {name: req.headers[name] for name in schema.sent if name in req.headers}

    def handle_error(self, error: ma.ValidationError, *args: Any, **options: Any) -> NoReturn:
        ((location, messages),) = error.messages_dict.items()
        found = list(islice(faults(messages), MAX_ERRORS))
        errors = [InputError(f.pointer or "", f.detail, _LOCATIONS[location]) for f in found]
        raise InvalidInput(errors, found[0].code)
