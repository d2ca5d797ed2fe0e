"""A score sheet that lasts an evening."""

import csv
import io

from playwright.sync_api import expect


def score(player, knocker, *hands):
    player.field("Knocker").select_option(label=knocker)
    for index, hand in enumerate(hands):
        player.field("Cards").nth(index).fill(hand)
    player.button("Score it").click()
    player.button("Next round").click()


def expect_nets(player, *nets):
    expect(player.page.locator(".rounds tfoot tr:last-child td")).to_have_text(nets)


def test_an_evening_of_all_four_games_adds_up_and_can_be_mended(visit, service):
    ann = visit(f"{service.url}/#/score", width=320)
    ann.field("Players").select_option("3")
    for number, name in enumerate(["Ann", "Bob", "Cy"], 1):
        ann.field(f"Name {number}").fill(name)
    poker_hands = "Kh Kd 4s 4c 8h", "9c 9d 9h 2s 5d", "2c 3d 7h Js Ac"
    score(ann, "Bob", *poker_hands)
    expect_nets(ann, "−3", "+6", "−3")
    ann.field("Knock Rummy").check()
    score(ann, "Ann", "4", "9", "30")
    expect_nets(ann, "+28", "+1", "−29")
    ann.field("Whiskey Poker").check()
    score(ann, "Cy", *poker_hands)
    expect_nets(ann, "+27", "+3", "−30")

    ann.field("Gin Rummy").check()
    ann.sees("Gin Rummy is for 2 players at most")
    ann.field("Sits out").first.check()
    ann.field("Cards").first.fill("20")
    ann.page.get_by_role("link", name="New table").click()
    ann.page.go_back()
    ann.page.reload()
    expect(ann.field("Cards").first).to_have_value("20")
    score(ann, "Cy", "20", "0")
    expect_nets(ann, "+27", "−42", "+15")
    score(ann, "Nobody")
    expect(ann.page.locator(".settle-up li")).to_have_text(["Bob pays Ann 27", "Bob pays Cy 15"])
    points = ann.page.locator(".chart polyline").first.get_attribute("points")
    assert len(points.split()) == 6
    assert ann.fits_its_width()

    ann.button("Mend round 2").click()
    expect(ann.field("Cards").last).to_have_value("30")
    ann.field("Cards").last.fill("10")
    ann.button("Score it again").click()
    expect_nets(ann, "+7", "−42", "+35")
    ann.button("Mend round 4").click()
    ann.button("Remove this round").click()
    expect(ann.button("No")).to_be_focused()
    ann.button("Yes").click()
    expect_nets(ann, "+7", "+3", "−10")
    expect(ann.page.locator(".settle-up li")).to_have_text(["Cy pays Ann 7", "Cy pays Bob 3"])

    ann.button("New evening").click()
    ann.button("Yes").click()
    ann.sees("Score round 1")
    expect(ann.field("Name 3")).to_have_value("Cy")


def test_the_export_keeps_names_as_text_and_equal_names_apart(visit, service):
    ann = visit(f"{service.url}/#/score")
    ann.field("Knock Rummy").check()
    ann.field("Players").select_option("4")
    for number, name in enumerate(["=1+1", 'Zoë, "Z";@x', "007", "007"], 1):
        ann.field(f"Name {number}").fill(name)
    score(ann, "=1+1", "1", "2", "3", "4")
    ann.sees("The lowest score wins")
    with ann.page.expect_download() as download:
        ann.button("Export as CSV").click()

    text = download.value.path().read_bytes().decode()
    assert text.startswith("\ufeff")
    names = ["=1+1", 'Zoë, "Z";\'@x', "007", "007 (2)"]
    amounts = ["6", "-1", "-2", "-3", "1", "2", "3", "4"]
    assert list(csv.reader(io.StringIO(text[1:]))) == [
        ["Round", "Game", "Knock", *(f"{part}: {n}" for part in ("Net", "Score") for n in names)],
        ["1", "Knock Rummy", "By =1+1", *amounts],
        ["Total", "", "", *amounts],
    ]
