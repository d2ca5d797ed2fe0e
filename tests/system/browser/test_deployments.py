"""The pages under the settings that an operator may choose."""

import re

from playwright.sync_api import expect

from tests.harness.client import refused
from tests.harness.service import Service
from tests.system.browser.player import PLAIN_HOST


def send_a_request_from_the_docs(reader):
    operation = reader.page.locator(".opblock", has_text="/v1/poker/rank")
    operation.locator(".opblock-summary-control").click()
    operation.get_by_role("button", name="Execute").click()
    reply = operation.locator(".live-responses-table tbody")
    expect(reply.locator(".response-col_status")).to_have_text("200")
    expect(reply).to_contain_text("strength")


def test_the_docs_render_and_send_a_request(visit, service):
    reader = visit(f"{service.url}/docs")
    send_a_request_from_the_docs(reader)
    assert all(url.startswith((service.url, "data:")) for url in reader.urls)


def test_everything_works_under_a_prefix_on_plain_http(visit, tmp_path, redis_server):
    with Service(tmp_path, redis_url=redis_server.url, path_prefix="/games/cards") as service:
        base = f"http://{PLAIN_HOST}:{service.port}/games/cards"
        ann = visit(base)
        assert not ann.page.evaluate("isSecureContext")
        link = ann.host("Ann", "Knock Rummy", rounds=1)
        assert link.startswith(f"{base}/#/join/")
        ann.button("Copy").click()
        expect(ann.button("Copied")).to_be_visible()
        expect(ann.page.locator(".warning")).to_have_count(0)
        ann.button("QR code").click()
        expect(ann.dialog.get_by_role("img")).to_have_attribute("src", re.compile("^data:"))
        ann.button("Close").last.click()

        bea = visit(link)
        bea.join("Bea")
        ann.take_turn()
        bea.button("Verify the shuffle").click()
        expect(bea.dialog).to_contain_text("The shuffle checks out")
        bea.page.close()

        ann.page.get_by_role("link", name="API").click()
        send_a_request_from_the_docs(ann)
        # The server also answers without the prefix, but a proxy in front of it would not.
        assert all(url.startswith((base, "data:")) for url in ann.urls + bea.urls)


def test_an_api_key_is_asked_for_once(visit, tmp_path, redis_server):
    with Service(tmp_path, redis_url=redis_server.url, api_keys="open-sesame") as service:
        ann = visit(service.url)
        ann.excuse("401")
        ann.button("Play Knock Poker").click()
        ann.button("Cancel").click()
        expect(ann.alert).to_contain_text("needs an API key")

        # Going elsewhere closes the dialog, and its refusal does not follow.
        ann.button("Play Knock Poker").click()
        ann.dialog.wait_for()
        ann.page.goto(f"{service.url}/#/score")
        expect(ann.page.locator("dialog")).to_have_count(0)
        expect(ann.alert).to_be_empty()
        ann.page.go_back()

        ann.button("Play Knock Poker").click()
        ann.field("API key").fill("open-barley")
        ann.button("Use this key").click()
        expect(ann.dialog).to_contain_text("was not accepted")
        ann.field("API key").fill("open-sesame")
        ann.button("Use this key").click()
        ann.sees("Your turn")

        ann.page.reload()
        bea = visit(ann.host("Ann", "Knock Rummy", rounds=1))
        bea.join("Bea")
        ann.take_turn()
        # A guest needs no key to play, and without one gets all the checks but the replay.
        bea.excuse("401")
        bea.button("Verify the shuffle").click()
        bea.button("Cancel").click()
        expect(bea.dialog.locator(".tag")).to_have_text(["Yes", "Yes", "Yes", "Not run"])
        assert not any("sesame" in url for url in ann.urls)
        for player in (ann, bea):
            player.page.close()


def test_the_policy_stops_an_inline_script(visit, service):
    ann = visit(service.url)
    with ann.page.expect_console_message(lambda line: "Content Security Policy" in line.text):
        ann.page.evaluate("""() => {
            const script = document.createElement("script");
            script.textContent = "window.ran = true";
            document.body.append(script);
        }""")
    assert ann.page.evaluate("window.ran") is None
    ann.forget_errors()


def test_a_setting_turns_the_table_off(tmp_path, redis_server):
    with Service(tmp_path, redis_url=redis_server.url, browser_table="off") as service:
        for path in ("/", "/table/main.js", "/table/index.html"):
            refused(service.api.get(path), 404, "route_not_found")
        refused(service.api.post("/table/qr-code", {"link": "a"}), 404, "route_not_found")
        assert service.api.get("/docs").ok
