"""Small screens."""

import pytest

from tests.harness.client import ok

SIZES = [(375, 553), (320, 568), (667, 375), (568, 320)]
# The parts that are out of view, or that lie over one another.
MISPLACED = """() => {
    const parts = [...document.querySelectorAll(
        ".plate, .last-move > *, .pile, .widow > *, .hand .group, .knock-call, .prompt,"
        + ".dock .button, .game-bar > *, .brand",
    )].map((part) => [part.className || part.tagName, part.getBoundingClientRect()]);
    const isOut = (box) =>
        box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight;
    const overlap = (a, b) =>
        Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
        Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    return parts.flatMap(([name, box], index) => [
        ...(isOut(box) ? [`${name} is out of view`] : []),
        ...parts.slice(0, index).filter(([, other]) => overlap(box, other))
            .map(([other]) => `${name} is over ${other}`),
    ]);
}"""


def misplaced(player):
    found = {}
    for width, height in SIZES:
        player.page.set_viewport_size({"width": width, "height": height})
        player.page.evaluate("scrollTo(0, 0)")
        if parts := player.page.evaluate(MISPLACED):
            found[width, height] = parts
    return found


@pytest.mark.parametrize(
    ("variant", "seats"),
    [("knock_poker", 5), ("knock_rummy", 6), ("gin_rummy", 2), ("whiskey_poker", 6)],
)
def test_the_hand_and_the_buttons_are_in_view_and_nothing_overlaps(sit, api, variant, seats):
    others = [f"Wilhelmina {number}" for number in range(seats - 1)]
    options = {"open_seats": 1, "hints": True, "turn_seconds": 600, "target": 100}
    if variant == "gin_rummy":
        # Three melds and deadwood make the widest hand.
        options["deals"] = [{"hands": [None, "2h 3h 4h 7c 7d 7s Ts Js Qs Kd"], "stock": "9c 9d"}]
    table = api.create(variant, others, **options)
    bea = sit(table)
    # The first player knocks where play goes on after that, to put the call on the felt too.
    if "poker" in variant:
        ok(table.act(0, {"type": "knock"}))
    while move := table.next_move(lambda actions: actions[0]):
        ok(table.act(*move))
    bea.page.locator(".dock.yours").wait_for()
    assert misplaced(bea) == {}

    if variant != "whiskey_poker":
        bea.press(bea.button("Draw from stock"))
        bea.page.locator(".choosing").wait_for()
    bea.press(bea.page.locator(".held:enabled").first)
    if variant == "whiskey_poker":
        bea.press(bea.page.locator(".offered").first)
    assert misplaced(bea) == {}
