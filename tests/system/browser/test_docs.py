"""The page at /docs."""

from playwright.sync_api import expect


def execute(page, link, operation, **typed):
    page.locator("#first-steps").get_by_role("link", name=link).click()
    block = page.locator(f"#operations-{operation}")
    for selector, text in typed.items():
        block.locator(selector).fill(text)
    block.get_by_role("button", name="Execute").click()
    return block.locator(".live-responses-table")


def test_the_first_steps_work_as_they_are_prefilled(visit, service, api):
    page = visit(f"{service.url}/docs").page
    expect(page.get_by_role("link", name="play at the table")).to_be_visible()
    expect(page.locator(".opblock").first).to_be_visible()
    expect(execute(page, "Rank poker hands", "hands-rankPokerHands")).to_contain_text("Two pair")
    expect(execute(page, "Create a game", "games-createGame")).to_contain_text("kh_seat_")

    table = api.create()
    read = execute(page, "read your hand", "games-getGame", **{"[placeholder=game_id]": table.id})
    expect(read).to_contain_text(table.id)


def test_a_body_is_sent_as_it_was_typed(visit, service):
    page = visit(f"{service.url}/docs").page
    expect(page.locator(".opblock").first).to_be_visible()
    body = '{"hands": ["As Ks Qs Js Ts"]}'
    ranked = execute(page, "Rank poker hands", "hands-rankPokerHands", textarea=body)
    expect(ranked).to_contain_text("Royal flush")
