"""A chat bot with no database and no scheduler. The terminal stands in for the chat.

python chat_bot.py                              receive webhooks, and read commands as typed
python chat_bot.py MESSAGE_ID CHANNEL USER TEXT   handle one command, and exit
"""

import base64
import hmac
import json
import os
import sys
import threading
import time
import tomllib
import urllib.error
import urllib.request
import uuid
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from urllib.parse import urlencode, urlsplit

SERVICE = os.environ.get("SERVICE_URL", "http://127.0.0.1:8000")
TURN_SECONDS = int(os.environ.get("TURN_SECONDS", "60"))
APP = tomllib.loads(Path("apps.toml").read_text(encoding="utf-8"))["chatbot"]
SECRET_KEY = APP["secret_keys"][0]


def call(path, body=None, player=None, message_id=None):
    """The service's reply, or its problem if the request was refused."""
    headers = {"Content-Type": "application/json", "X-API-Key": SECRET_KEY}
    if player:
        headers["X-Player-Id"] = player.encode()
    if message_id:
        # The key that creates a game must be long and secret, which a message's id is not.
        mark = hmac.digest(SECRET_KEY.encode(), message_id.encode(), "sha256")
        headers["Idempotency-Key"] = mark.hex()
    data = None if body is None else json.dumps(body).encode()
    request = urllib.request.Request(SERVICE + path, data, headers)
    try:
        return json.load(urllib.request.urlopen(request, timeout=10))
    except urllib.error.HTTPError as refusal:
        return json.load(refusal)


def handle(message_id, channel, user, text):
    """Carry out a command. If it is refused, return the reason."""
    verb, *words = text.split()
    if verb == "deal":
        players = [{"name": name, "player_id": name} for name in (user, *words)]
        table = {"variant": "knock_poker", "players": players, "rounds": 1}
        table |= {"reference": channel, "turn_seconds": TURN_SECONDS}
        return call("/v1/games", table, message_id=message_id).get("detail")

    found = call("/v1/games?" + urlencode({"reference": channel, "player_id": user, "limit": 1}))
    if not found.get("games"):
        return found.get("detail", "You have no game here. Say: deal NAME")
    action = {"type": verb}
    if words:
        action["source" if verb == "draw" else "card"] = words[0]
    game_id = found["games"][0]["game"]["id"]
    return call(f"/v1/games/{game_id}/actions", action, user, message_id).get("detail")


def announce(game, app, events, has_more, **others):
    """Tell the channel what happened, and show the player whose turn it is their hand."""
    for event in events:
        post(app["reference"], event["text"], once=f"{game['id']} {event['number']}")
    if game["turn"] and not has_more:
        player = app["player_ids"][game["turn"]["seat"]]
        now = call(f"/v1/games/{game['id']}", player=player)["game"]
        if choices := [" ".join(action.values()) for action in now["you"]["legal_actions"]]:
            text = f"You hold {' '.join(now['you']['hand'])}. Say: {', '.join(choices)}"
            post(f"@{player}", text, once=f"{game['id']} {now['version']} hand")


def is_genuine(headers, body):
    """The standardwebhooks package does this in one call, in many languages."""
    sent = headers.get("webhook-timestamp", "")
    secret = base64.b64decode(APP["webhook_secrets"][0].removeprefix("whsec_"))
    signed = f"{headers.get('webhook-id')}.{sent}.".encode() + body
    expected = b"v1," + base64.b64encode(hmac.digest(secret, signed, "sha256"))
    signatures = headers.get("webhook-signature", "").encode().split()
    signed_by_us = any(hmac.compare_digest(expected, signature) for signature in signatures)
    return signed_by_us and abs(time.time() - int(sent)) < 300


class Receiver(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        genuine = is_genuine(self.headers, body)
        if genuine and (message := json.loads(body))["type"] == "game.updated":
            announce(**message["data"])
        self.send_response(204 if genuine else 401)
        self.end_headers()

    def log_message(self, *arguments):
        pass


# The rest is the chat platform's part.

POSTED = set()


def post(where, text, once):
    """Like a platform that takes a nonce or a transaction id, this drops a repeated post."""
    if once not in POSTED:
        POSTED.add(once)
        print(where, text, flush=True)


def on_message(message_id, channel, user, text):
    if reason := handle(message_id, channel, user, text):
        post(f"@{user}", reason, once=message_id)


def chat():
    receiver = HTTPServer(("127.0.0.1", urlsplit(APP["webhook_url"]).port), Receiver)
    threading.Thread(target=receiver.serve_forever, daemon=True).start()
    print("Type a channel, a user and a command, such as: #poker ann deal bob", flush=True)
    for line in sys.stdin:
        if len(parts := line.split(maxsplit=2)) == 3:
            on_message(str(uuid.uuid4()), *parts)


if __name__ == "__main__":
    if sys.argv[1:]:
        on_message(*sys.argv[1:])
    else:
        chat()
