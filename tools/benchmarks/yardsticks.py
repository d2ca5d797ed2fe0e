"""Plain Flask apps to compare with, served by Knockhouse's own gunicorn worker.

Run as `python -m tools.benchmarks.yardsticks serve --port PORT ...`, like the real command.
"""

import sys

from knockhouse.runtime.lifecycle import Lifecycle
from knockhouse.runtime.settings import Settings
from knockhouse.server.master import Application


def plain_app():
    import flask
    import flask_smorest
    import marshmallow as ma
    import treys

    class Hands(ma.Schema):
        hands = ma.fields.List(ma.fields.List(ma.fields.String()), required=True)

    class Hand(ma.Schema):
        cards = ma.fields.List(ma.fields.String())
        category = ma.fields.String()
        strength = ma.fields.Integer()

    class Ranked(ma.Schema):
        hands = ma.fields.List(ma.fields.Nested(Hand))

    app, routes = flask.Flask(__name__), flask_smorest.Blueprint("poker", __name__)
    evaluator = treys.Evaluator()

    @app.get("/healthz")
    def empty():
        return ""

    @routes.post("/v1/poker/rank")
    @routes.arguments(Hands)
    @routes.response(200, Ranked)
    def rank(body):
        ranked = []
        for cards in body["hands"]:
            score = evaluator.evaluate([treys.Card.new(card) for card in cards], [])
            category = evaluator.class_to_string(evaluator.get_rank_class(score))
            ranked.append({"cards": cards, "category": category, "strength": 7463 - score})
        return {"hands": ranked}

    about = {"title": "Yardstick", "version": "1", "openapi_version": "3.1.0"}
    flask_smorest.Api(app, spec_kwargs=about).register_blueprint(routes)
    app.extensions["lifecycle"] = Lifecycle()
    return app


class Yardstick(Application):
    def load(self):
        return plain_app()


if __name__ == "__main__":
    port = sys.argv[sys.argv.index("--port") + 1]
    Yardstick(Settings(), {"bind": f"127.0.0.1:{port}"}).run()
