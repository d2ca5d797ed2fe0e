"""A person at a browser."""

import re

from playwright.sync_api import expect

# Loopback under another name, which browsers treat as they do any host on plain HTTP.
PLAIN_HOST = "table.test"
CAN_ACT = ".game[aria-busy=false] :is(.dock.yours, .showdown)"


class Player:
    def __init__(self, page):
        self.page = page
        self.urls, self._errors, self._excuses = [], [], []
        page.on("console", lambda line: line.type == "error" and self._errors.append(line.text))
        page.on("pageerror", lambda error: self._errors.append(error.stack))
        page.on("request", lambda request: self.urls.append(request.url))

    def excuse(self, cause):
        """Chromium itself logs each failed request, so a test that causes one must say so."""
        self._excuses.append(re.compile(f"Failed to load resource: .*{cause}"))

    def forget_errors(self):
        self._errors.clear()

    def unexpected_errors(self):
        return [e for e in self._errors if not any(excuse.match(e) for excuse in self._excuses)]

    @property
    def game_id(self):
        self.page.wait_for_url("**/#/game/*")
        return self.page.url.rpartition("/")[2]

    @property
    def hand(self):
        cards = self.page.locator(".hand [data-card]")
        cards.first.wait_for()
        return sorted(cards.evaluate_all("cards => cards.map(card => card.dataset.card)"))

    @property
    def alert(self):
        return self.page.get_by_role("alert")

    @property
    def dialog(self):
        return self.page.get_by_role("dialog")

    def button(self, name):
        return self.page.get_by_role("button", name=name)

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def sees(self, text):
        expect(self.page.locator("main")).to_contain_text(text)

    def join(self, name):
        self.field("Your name").fill(name)
        self.button("Take a seat").click()
        self.page.locator(".game").wait_for()

    def host(self, name, variant, rounds):
        """Opens a table for two from the full form, and returns its invite link."""
        self.page.get_by_role("link", name="New table").click()
        self.field(variant).check()
        self.field("Your name").fill(name)
        self.field("Rounds").fill(str(rounds))
        self.button("Open the table").click()
        return self.field("Invite link").input_value()

    def take_turn(self, *, knock=True):
        """Draws and lets the last card go, knocking if that is allowed."""
        self.button(re.compile("Draw from stock|Take")).first.click()
        marked, held = self.page.locator(".held.knocks"), self.page.locator(".held:enabled")
        self.page.locator(".game[aria-busy=false] .choosing").wait_for()
        (marked if marked.count() else held).last.click()
        knocking = self.page.locator(".dock .danger:enabled")
        (knocking if knock and knocking.count() else self.page.locator(".dock .primary")).click()

    def play_round(self):
        while True:
            self.page.locator(CAN_ACT).wait_for()
            if self.page.locator(".showdown").count():
                return
            if self.button("Pass").count():
                self.button("Pass").click()
            else:
                self.take_turn()

    def play_game(self):
        self.play_round()
        while self.button("Next round").count():
            self.button("Next round").click()
            self.play_round()
        self.sees("Game over")

    def fits_its_width(self):
        return self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
