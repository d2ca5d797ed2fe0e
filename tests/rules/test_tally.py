import random

from knockhouse import tally


def fewest_payments(balances):
    """Try every way of passing the first open balance on to someone of the other sign."""
    first, *rest = [balance for balance in balances if balance] or [0]
    tries = [
        1 + fewest_payments([*rest[:at], other + first, *rest[at + 1 :]])
        for at, other in enumerate(rest)
        if other * first < 0
    ]
    return min(tries, default=0)


def test_settling_up_clears_everyone_in_the_fewest_payments():
    chance = random.Random(5)
    for _ in range(400):
        nets = [chance.randint(-7, 7) for _ in range(chance.randint(1, 7))]
        nets.append(-sum(nets))
        found, left = tally([nets]), list(nets)
        for payment in found.settle_up:
            assert payment.amount > 0
            assert nets[payment.payer] < 0 < nets[payment.payee]
            left[payment.payer] += payment.amount
            left[payment.payee] -= payment.amount
        assert not any(left)
        assert len(found.settle_up) == fewest_payments(nets)


def test_twelve_players_where_paying_the_largest_first_takes_more():
    assert len(tally([[-4, -3, -3, 6, 4, 0, -400, -300, -300, 600, 400, 0]]).settle_up) == 6


def test_a_name_that_ends_in_a_number_is_kept_apart_from_the_amount():
    assert tally([[-10, 10]]).settle_up[0].text == "Seat 0 pays 10 to Seat 1"


def test_no_rounds_yet():
    assert tally([], ["Ann", "Bob"]).balances == [0, 0]
