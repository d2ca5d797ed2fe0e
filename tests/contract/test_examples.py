"""Every example in the document is run, and every link is followed."""

import json
import subprocess
import sys
from functools import reduce
from typing import get_args

from knockhouse.game.state import Status
from tests.harness import contract
from tests.harness.client import ok
from tools.tour.guide import ANY_OPERATION, steady

OPERATIONS = {o["operationId"]: o for o in contract.operations(contract.current().document)}


def examples(holder):
    return contract.examples(contract.current().document, holder)


def test_every_example_is_run_and_gives_the_reply_shown(tmp_path):
    # The tour runs an app in its own process, whose threads must not outlive it.
    subprocess.run([sys.executable, "-m", "tools.tour", tmp_path / "seen.json"], check=True)
    seen = json.loads((tmp_path / "seen.json").read_bytes())
    shared = seen.pop(ANY_OPERATION)
    assert seen.keys() == OPERATIONS.keys()
    for name, operation in OPERATIONS.items():
        runs = seen[name]
        assert examples(operation.get("requestBody", {})).keys() <= runs.keys()
        for status, response in operation["responses"].items():
            codes = response.get("x-problem-codes", ())
            got = {code: run["reply"] for code, run in shared.items() if code in codes}
            got |= {n: r["reply"] for n, r in runs.items() if f"{r['status']}" == status != "204"}
            assert steady(examples(response)) == steady(got), f"{name}: run `make openapi`."
        for parameter in operation["parameters"]:
            if "example" in parameter:
                shown = steady({parameter["name"]: parameter["example"]}).items()
                sent = (steady(run.get("parameters", {})).items() for run in runs.values())
                assert any(shown <= parameters for parameters in sent)


def test_every_code_has_an_example_on_each_operation_that_gives_it():
    missing = [
        (name, code)
        for name, operation in OPERATIONS.items()
        for response in operation["responses"].values()
        for code in response.get("x-problem-codes", ())
        if examples(response).get(code, {}).get("code") != code
    ]
    # These list the code, but their schemas already refuse every number that it would be for.
    never = {(name, "wrong_player_count") for name in ("settleRummyRound", "settleWhiskeyRound")}
    never.add(("settleGinRound", "impossible_deadwood"))
    assert set(missing) <= never, "Provoke these in tools/tour."


def test_a_game_has_an_example_of_each_status():
    shown = examples(OPERATIONS["getGame"]["responses"]["200"])
    for status in get_args(Status):
        assert shown[status]["game"]["status"] == status


def test_every_example_fits_its_schema():
    checked = [
        (name, contract.current().faults(content["schema"], value))
        for name, operation in OPERATIONS.items()
        for holder in (operation.get("requestBody", {}), *operation["responses"].values())
        for content in holder.get("content", {}).values()
        for value in examples(holder).values()
    ]
    assert len(checked) > 400
    assert [pair for pair in checked if pair[1]] == []


def evaluate(expression, reply):
    if isinstance(expression, dict):
        return {key: evaluate(value, reply) for key, value in expression.items()}
    if not expression.startswith("$response.body"):
        return expression
    steps = expression.split("/")[1:]
    return reduce(lambda node, step: node[int(step) if step.isdigit() else step], steps, reply)


class Walker:
    """A client that knows nothing but the links."""

    def __init__(self, api):
        self.api, self.token = api, None
        self.unused = {
            (name, label): link
            for name, operation in OPERATIONS.items()
            for response in operation["responses"].values()
            for label, link in response.get("links", {}).items()
        }
        self.links = dict(self.unused)

    def follow(self, step, label):
        """A step is an operation's id and its reply. This returns the next."""
        source, reply = step
        link = self.links[source, label]
        self.unused.pop((source, label), None)
        target = OPERATIONS[link["operationId"]]
        values = evaluate(link.get("parameters", {}), reply)
        if "x-token" in link:
            self.token = evaluate(link["x-token"], reply)
        response = self.api.send(
            target["method"],
            target["path"].format(**values),
            evaluate(body, reply)
            if (body := link.get("requestBody", link.get("x-body")))
            else None,
            token=self.token,
            params={n: value for n, value in values.items() if f"{{{n}}}" not in target["path"]},
        )
        assert response.ok, response.text
        return link["operationId"], response.content and response.json()

    def create(self, *players, **options):
        self.token = None
        body = {"variant": "knock_poker", "players": players, "rounds": 1, **options}
        return "createGame", ok(self.api.post("/v1/games", body), 201)


def test_every_link_leads_somewhere(api):
    walker = Walker(api)
    follow = walker.follow

    created = walker.create(open_seats=2)
    first = follow(created, "join")
    follow(first, "leave")
    walker.token = None
    follow(follow(created, "join"), "read")
    follow(created, "delete")

    created = walker.create({"bot": "casual"}, open_seats=1)
    follow(follow(created, "join"), "act")

    created = walker.create({}, {"bot": "casual"}, open_seats=1, rules={"max_turns": 2})
    follow(created, "start")
    step = follow(follow(created, "act"), "actAgain")
    while (step := follow(step, "wait"))[1]["game"]["status"] != "finished":
        step = follow(step, "act")
    assert follow(follow(created, "record"), "verify")[1]["valid"]
    follow(created, "rematch")
    follow(follow(created, "read"), "act")
    assert not walker.unused
