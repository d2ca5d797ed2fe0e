from tests.harness.client import ok
from tests.system.browser.firefox import firefox
from tests.system.browser.player import CAN_ACT


def test_a_whole_game_in_firefox(service, api, tmp_path):
    table = api.create("knock_rummy", [{"bot": "casual"}], open_seats=1, rounds=2)
    with firefox(tmp_path) as tab:
        tab.visit(f"{service.url}/#/join/{table.id}/{table.invite}")
        tab.click("form .primary")
        while tab.wait_for(CAN_ACT) and not tab.texts(".banner.final"):
            if tab.texts(".showdown"):
                tab.click(".banner .primary")
                continue
            tab.click('[data-pile="stock"]:enabled')
            tab.click("[aria-busy=false] .held:enabled")
            tab.click(".dock .danger:enabled")

        game = ok(api.get(table.path))["game"]
        assert (game["status"], game["round"]) == ("finished", 2)
        assert tab.texts(".scoreboard .decides") == [str(seat["score"]) for seat in game["seats"]]
        tab.click('[data-key="verify"]')
        assert tab.wait_for("dialog h2") == ["The shuffle checks out"]
        assert tab.errors == []
