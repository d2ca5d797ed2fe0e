"""Finds the changes between two OpenAPI documents that would break a client of the older."""

from functools import reduce
from operator import or_

from tests.contract.languages import admits_all_of
from tests.harness.contract import SCHEMAS, operations

_FLOORS = ("minimum", "minLength", "minItems")
_CEILINGS = ("maximum", "maxLength", "maxItems", "x-max-items")


def breaking_changes(old, new):
    return sorted(set(_Comparison(old, new).changes()))


class _Comparison:
    def __init__(self, old, new):
        self.old, self.new = old, new
        self.found, self.seen = [], set()
        self.actions = dict(_options(old, {"$ref": SCHEMAS + "Action"}))

    def changes(self):
        old, new = (
            {f"{found['method']} {found['path']}": found for found in operations(document)}
            for document in (self.old, self.new)
        )
        for pair in self.pairs(old, new, "route"):
            self.inputs(*pair)
            self.outputs(*pair)
        old, new = self.old["components"], self.new["components"]
        # Generators name their classes after these.
        self.pairs(old["schemas"], new["schemas"], "schema")
        for where, was, now in self.pairs(old["securitySchemes"], new["securitySchemes"], "scheme"):
            self.refuse(was | {"description": ""} != now | {"description": ""}, where, "changed")
        return self.found

    def pairs(self, old, new, where):
        """What two mappings share. Whatever the newer has lost is a breaking change."""
        self.found += [f"{where} {key} is gone" for key in old if key not in new]
        return [(f"{where} {key}", old[key], new[key]) for key in old if key in new]

    def refuse(self, broken, where, how):
        if broken:
            self.found.append(f"{where} {how}")

    def inputs(self, where, old, new):
        self.refuse(old["operationId"] != new["operationId"], where, "has another operationId")
        self.refuse(old["tags"][0] != new["tags"][0], where, "has another tag")
        for option in old["security"] or [{}]:
            self.refuse(option not in (new["security"] or [{}]), where, f"refuses {option}")
        was, now = (
            {f"{found['in']} {found['name']}": found for found in operation["parameters"]}
            | ({"body": operation["requestBody"]} if "requestBody" in operation else {})
            for operation in (old, new)
        )
        # Generated clients take parameters by position.
        before, after = ([name for name in names if name != "body"] for names in (was, now))
        moved = set(before) <= set(after) and after[: len(before)] != before
        self.refuse(moved, where, "has its parameters in another order")
        for name, found in now.items():
            newly = found.get("required") and not was.get(name, {}).get("required")
            self.refuse(newly, f"{where} {name}", "is newly required")
        for place, before, after in self.pairs(was, now, where):
            if "schema" in before:
                self.schema(place, before["schema"], after["schema"], sent=False)
            self.content(place, before, after, sent=False)

    def outputs(self, where, old, new):
        for status in new["responses"].keys() - old["responses"].keys():
            self.refuse(status < "400", where, f"may now succeed with {status}")
        for place, was, now in self.pairs(old["responses"], new["responses"], f"{where} status"):
            self.pairs(was.get("headers", {}), now.get("headers", {}), f"{place} header")
            codes = (dict.fromkeys(reply.get("x-problem-codes", ())) for reply in (was, now))
            self.pairs(*codes, f"{place} code")
            self.content(place, was, now, sent=True)

    def content(self, where, old, new, sent):
        for place, was, now in self.pairs(old.get("content", {}), new.get("content", {}), where):
            self.schema(place, was["schema"], now["schema"], sent)

    def schema(self, where, old, new, sent, caught=False):
        """`sent` is true of a reply. `caught` is true where a catch-all takes what is new."""
        was, now = dict(_options(self.old, old)), dict(_options(self.new, new))
        caught = caught or any(option.get("x-catch-all") for option in was.values())
        for kind in now.keys() - was.keys():
            is_caught = caught and kind in self.new["components"]["schemas"]
            self.refuse(sent and not is_caught, where, f"may now be {kind}")
        self.refuse(old.get("default") != new.get("default"), where, "has another default")
        self.pairs(was, now, f"{where} as")
        for kind in was.keys() & now.keys():
            if kind not in self.old["components"]["schemas"]:
                self.option(where, was[kind], now[kind], sent, caught)
            elif (kind, sent, caught) not in self.seen:
                self.seen.add((kind, sent, caught))
                self.option(kind, was[kind], now[kind], sent, caught)

    def option(self, where, old, new, sent, caught):
        for listing in ("enum", "x-extensible-enum"):
            was, now = (dict.fromkeys(schema.get(listing, ())) for schema in (old, new))
            if sent or now:
                self.pairs(was, now, f"{where} value")
        if sent:
            self.reply(where, old, new, caught)
        else:
            self.request(where, old, new)
        was, now = old.get("properties", {}), new.get("properties", {})
        for place, before, after in self.pairs(was, now, f"{where} field"):
            # A catch-all takes a whole object, so its cover ends at the next one.
            self.schema(place, before, after, sent, caught and "enum" in before)
        old, new = _with_plain_map(old), _with_plain_map(new)
        for inner in ("items", "additionalProperties", "contentSchema"):
            if isinstance(old.get(inner), dict):
                self.schema(f"{where} {inner}", old[inner], new.get(inner) or {}, sent)

    def request(self, where, old, new):
        for name in set(new.get("required", ())) - set(old.get("required", ())):
            self.refuse(True, f"{where} field {name}", "is newly required")
        for limit in (*_FLOORS, *_CEILINGS):
            if limit in new:
                tighter = max if limit in _FLOORS else min
                same = limit in old and tighter(old[limit], new[limit]) == old[limit]
                self.refuse(not same, where, f"has a tighter {limit}")
        self.refuse("enum" in new and "enum" not in old, where, "now takes only listed values")
        for rule in ("const", "format"):
            # int64 only tells a generator which type holds the range.
            same = new.get(rule) in (None, old.get(rule), "int64")
            self.refuse(not same, where, f"has another {rule}")
        if "pattern" in new:
            kept = "pattern" in old and admits_all_of(new["pattern"], old["pattern"])
            self.refuse(not kept, where, "has another pattern")

    def reply(self, where, old, new, caught):
        for name in set(old.get("required", ())) - set(new.get("required", ())):
            self.refuse(True, f"{where} field {name}", "may now be missing")
        # A value that only a new kind of request gets back cannot reach an old client.
        if (echoed := new.get("x-only-if-sent")) and echoed != old.get("x-only-if-sent"):
            new = new | {"pattern": new["pattern"].removesuffix(f"|^{echoed}$")}
        # A legal action has its request's schema, but its cards are written as in any reply.
        is_action = where.split()[0] in self.actions
        for rule in ("format",) if is_action else ("pattern", "format"):
            self.refuse(rule in old and old[rule] != new.get(rule), where, f"has another {rule}")
        if not caught:
            more = "enum" in old and not set(new.get("enum", [None])) <= set(old["enum"])
            self.refuse(more, where, "has a new value in a closed list")
            grown = new.get("properties", {}).keys() - old.get("properties", {}).keys()
            sealed = old.get("additionalProperties") is False
            self.refuse(sealed and grown, where, "has a new field, but is sealed")


def _with_plain_map(schema):
    """A pattern that every name matches is another way to write `additionalProperties`."""
    any_name = schema.get("patternProperties", {}).get("^")
    return schema | {"additionalProperties": any_name} if any_name else schema


def _options(document, schema, name=None):
    """Each thing that a schema admits, by its name or else its type, with unions flattened."""
    if "$ref" in schema:
        name = schema["$ref"].removeprefix(SCHEMAS)
        beside = {key: value for key, value in schema.items() if key != "$ref"}
        yield from _options(document, document["components"]["schemas"][name] | beside, name)
    elif union := schema.get("anyOf") or schema.get("oneOf"):
        for option in union:
            yield from _options(document, option)
    else:
        # A name matters only for an object, which a generator makes a class of.
        kind = schema.get("type", "anything")
        yield (
            name if name and kind == "object" else kind,
            reduce(or_, schema.get("allOf", ()), schema),
        )
