from tests.cli.test_check import check


def test_a_deployment_of_1_0_passes_without_the_games_that_it_lacks(released):
    code, lines = check(released.url)
    assert code == 0
    assert lines["knock_poker"][0] == lines["rummy/settle"][0] == "ok"
    assert lines["gin_rummy"] == ("skip", "the deployment does not offer gin_rummy")
    assert lines["whiskey/settle"][0] == "skip"
