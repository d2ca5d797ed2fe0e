"""Scoring a round that was played with real cards."""

from playwright.sync_api import expect


def test_poker_hands_can_be_typed_or_tapped(visit, service):
    ann = visit(f"{service.url}/#/score", width=375)
    ann.field("Players").select_option("3")
    for seat, name in enumerate(["Ann", "Bob", "Cy"]):
        ann.field("Name").nth(seat).fill(name)
    ann.field("Dropped").nth(2).check()
    ann.field("Cards").first.fill("kh KD 4♠ c4 10h")
    expect(ann.button("10 of hearts")).to_have_attribute("aria-pressed", "true")

    ann.field("Cards").nth(1).click()
    taps = ["9 of clubs", "ace of clubs", "ace of clubs", "9 of diamonds", "9 of hearts"]
    for card in [*taps, "2 of spades", "5 of diamonds"]:
        ann.button(card).click()
    expect(ann.field("Cards").nth(1)).to_have_value("9♣ 9♦ 9♥ 2♠ 5♦")
    ann.field("Knocker").select_option(label="Ann")
    ann.button("Score it").click()

    for text in ("Bob wins", "Ann knocked, but was beaten", "Two pair, kings and fours"):
        ann.sees(text)
    expect(ann.page.locator(".net")).to_have_text(["−2", "+4", "−2"])
    ann.sees("Cy pays Ann 1 for dropping")
    assert ann.fits_its_width()


def test_rummy_shows_melds_takes_a_count_and_points_at_a_wrong_hand(visit, service):
    ann = visit(f"{service.url}/#/score")
    ann.excuse("409")
    ann.field("Knock Rummy").check()
    ann.field("Knocker").select_option("0")
    cards = ann.field("Cards").first
    cards.fill("7h 8h 9h")
    expect(ann.button("9 of hearts")).to_have_attribute("aria-pressed", "true")
    ann.field("Cards").nth(1).fill("9")
    ann.button("Score it").click()
    expect(ann.alert).to_contain_text("10")
    expect(cards).to_have_attribute("aria-invalid", "true")

    cards.fill("7h 8h 9h Qs Qd Qc 2c 3c 4c 10d")
    ann.button("Score it").click()
    ann.sees("Player A pays Player B 10 for a failed knock")
    labels = ann.page.locator(".group-label").all_inner_texts()
    assert sorted(labels) == ["Deadwood 10", "Deadwood 9", "Run", "Run", "Set"]
    expect(ann.alert).to_be_empty()
