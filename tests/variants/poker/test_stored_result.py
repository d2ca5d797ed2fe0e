import msgspec

from knockhouse.variants.poker.settlement import PokerResult


def test_a_result_stored_without_its_kickers_gains_them():
    stored = {"name": "Ann", "net": 1, "dropped": False, "strength": 1, "text": "High card, seven"}
    result = msgspec.convert(stored, PokerResult)
    assert result.full_text == "High card, seven, with five, four, three and two"
    assert PokerResult("Bob", -1, dropped=True).full_text is None
