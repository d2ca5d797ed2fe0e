from itertools import islice

import pytest
from click.testing import CliRunner

from knockhouse.advice.arena import duplicate_deals, standing, standings
from knockhouse.cli import main
from knockhouse.variants import VARIANTS


def arena(arguments):
    return CliRunner().invoke(main, ["arena", *arguments.split()])


def test_the_arena_prints_each_bots_mean_and_interval():
    result = arena("knock_poker casual random random --deals 60")
    assert result.exit_code == 0, result.output
    title, _, casual, random = (line.split() for line in result.stdout.splitlines())
    assert " ".join(title) == "Knock Poker: 60 deals, 180 rounds, seed 0"
    assert (casual[:2], random[:2]) == (["casual", "1"], ["random", "2"])
    assert 0 < float(casual[3]) < float(casual[2]) < float(casual[5])
    assert float(casual[2]) + 2 * float(random[2]) == pytest.approx(0, abs=0.002)


def test_the_seed_and_the_rules_decide_the_result():
    def figures(options):
        result = arena(f"knock_rummy casual random --deals 10 {options}")
        assert result.exit_code == 0, result.output
        return result.stdout.splitlines()[2:]

    assert figures("--seed 1") == figures("--seed 1 --rule knock_limit=null --rule ace=low")
    assert figures("--seed 1") != figures("--seed 2")
    assert figures("--seed 1") != figures("--seed 1 --rule knock_limit=10")


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("knock_poker expert", "takes 2 to 5 players, not 1"),
        ("knock_poker expret casual", "Did you mean 'expert'?"),
        ("knock_poker casual casual --rule ante", "NAME=VALUE"),
        ("knock_poker casual casual --rule antes=2", "Did you mean 'ante'?"),
        ("knock_poker casual casual --rule ante=-1", "Bad house rule"),
        ("knock_poker casual casual --deals 1", "--deals"),
    ],
)
def test_a_bad_argument_is_named(arguments, complaint):
    result = arena(arguments)
    assert result.exit_code == 2
    assert complaint in result.stderr


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_duplicate_deals_cancel_the_luck_between_equal_players(variant):
    deals = duplicate_deals(variant, variant.rules_type(), [variant.bots["casual"]] * 3, seed=1)
    assert list(islice(deals, 10)) == [[0, 0, 0]] * 10


# Student's t at 97.5%, from a printed table, by the number of observations.
@pytest.mark.parametrize(("count", "t"), [(2, 12.706), (4, 3.182), (10, 2.262), (1000, 1.962)])
def test_the_interval_is_students(count, t):
    result = standing([4, 6] * (count // 2))
    assert result.mean == 5
    assert result.margin == pytest.approx(t / (count - 1) ** 0.5, rel=0.01)


def test_seats_with_the_same_bot_count_as_one_observation():
    results = standings(["a", "b", "b"], [[4, -7, 3], [4, 1, -5]])
    assert (results["b"].mean, results["b"].margin) == (-2, 0)
