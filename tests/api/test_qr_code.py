from tests.harness.client import ok, refused


def test_a_link_becomes_a_picture_and_stays_out_of_the_log(api, service):
    link = "https://cards.example/#/seat/abc/private-code"
    assert ok(api.post("/table/qr-code", {"link": link}))["image"].startswith("data:image/svg+xml")
    assert "private-code" not in service.log


def test_only_a_link_is_taken(api):
    for link in ("", "x" * 401, "two words", 7):
        refused(api.post("/table/qr-code", {"link": link}), 422, "invalid_request")
