"""The calculators for hands: validate, rank and meld."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import UNSET, UnsetType

from knockhouse.api.access import api_key_required
from knockhouse.api.blueprint import Blueprint
from knockhouse.api.threads import pure
from knockhouse.base.refusals import Refusal
from knockhouse.base.values import MAX_SEATS, Count, Value, doc
from knockhouse.cards import melds, poker
from knockhouse.cards.deck import Card, check_hand, check_one_deck, hand_faults, without
from knockhouse.cards.notation import read_hand
from knockhouse.inputs import fields
from knockhouse.inputs.schemas import Schema
from knockhouse.inputs.table_fields import HandField, HandsField, HandTextField
from knockhouse.rules.calculators import HAND_REFUSALS
from knockhouse.rules.protocol import check_player_count
from knockhouse.variants import VARIANTS
from knockhouse.variants.rummy.calculators import RULES_FIELD
from knockhouse.variants.rummy.rules import RummyRules

MAX_HANDS = 10_000
blp = Blueprint("hands", "Calculators for hands. They need no game, token or Redis.")


class HandToValidate(Value, frozen=True):
    cards: str | list[str]
    players: int | None
    variant: str = ""


class ValidateRequest(Schema):
    """A hand to check."""

    value_type = HandToValidate
    cards = HandTextField(
        "The hand, as one string or an array. Any text is taken, and reported on.", required=True
    )
    variant = fields.Choice("Also check the hand's size for this variant.", VARIANTS)
    players = fields.Integer(
        "How many play, as rummy's hand size depends on it.", 2, MAX_SEATS, load_default=None
    )


class HandProblem(Value, frozen=True):
    """Something that is wrong with a hand."""

    code: Annotated[
        Literal["unknown_card", "duplicate_card", "wrong_hand_size", "wrong_player_count"],
        doc("The kind of problem."),
    ]
    detail: Annotated[str, doc("The problem in words, with a hint where there is one.")]
    pointer: Annotated[str, doc("Where it is in the request, as a JSON Pointer.")]


class ValidateReply(Value, frozen=True):
    """Whether a hand is valid."""

    valid: Annotated[bool, doc("True if there are no problems.")]
    cards: Annotated[list[Card], doc("The cards that could be read, in the order given.")]
    problems: Annotated[list[HandProblem], doc("Every problem, not just the first.")]


@blp.post("/hands/validate")
@blp.doc(operationId="validateHand")
@api_key_required
@pure()
@blp.arguments(
    ValidateRequest,
    examples={
        "A good rummy hand": {
            "cards": "7h 8h 9h 7s 7d Kc 2c",
            "variant": "knock_rummy",
            "players": 3,
        },
        "Two problems": {"cards": "10♥ 0H as", "variant": "knock_poker"},
    },
)
@blp.response(200, ValidateReply, description="The verdict, whether or not the hand is valid.")
def validate_hand(asked: HandToValidate) -> ValidateReply:
    """Validate a hand

    Reads cards in any supported spelling, and lists all that is wrong with them.
    """
    cards, unread = read_hand(asked.cards)
    sizes, faults = [len(cards) + len(unread)], []
    if variant := VARIANTS.get(asked.variant):
        sizes = sorted(set(variant.hand_sizes.values()))
        if asked.players is not None:
            try:
                check_player_count(variant.hand_sizes, asked.players, "/players")
                sizes = [variant.hand_sizes[asked.players]]
            except Refusal as refusal:
                faults.append(refusal)
    found = [f.within("/cards") for f in (*unread, *hand_faults(cards, sizes, len(unread)))]
    problems = [HandProblem(f.code, f.detail, f.pointer or "") for f in (*found, *faults)]  # type: ignore[arg-type]
    return ValidateReply(not problems, cards, problems)


def _batch(sizes: str) -> HandsField:
    description = f"The hands: {MAX_HANDS:,} at most, within the body's 1 MiB."
    field = HandsField(description, HandField(sizes), 1, MAX_HANDS, required=True)
    # Given `maxItems`, test tools send one hand too many and expect a 422. So many hands can be
    # over the body's limit too, and then the answer has to be 413.
    field.metadata = {"description": description, "minItems": 1, "x-max-items": MAX_HANDS}
    return field


class HandsToRank(Value, frozen=True):
    hands: list[list[Card]]
    same_deck: bool


class RankRequest(Schema):
    """Poker hands to rank."""

    value_type = HandsToRank
    hands = _batch("Five to seven cards.")
    same_deck = fields.Boolean("Refuse hands that share a card.", load_default=False)


class RankReply(Value, frozen=True):
    """Poker hands, ranked."""

    winners: Annotated[
        list[Count], doc("The indexes of the best hands.", min_length=1, max_length=MAX_HANDS)
    ]
    hands: Annotated[list[poker.RankedHand], doc("In the order given.", max_length=MAX_HANDS)]


@blp.post("/poker/rank")
@blp.doc(operationId="rankPokerHands")
@api_key_required
@pure()
@blp.arguments(
    RankRequest,
    examples={
        "The kicker decides": {"hands": ["Kh Kd 4s 4c 9h", ["Ks", "Kc", "4h", "4d", "7s"]]},
        "The best five of seven": {"hands": ["A♠ K♠ Q♠ J♠ 10♠ 9♠ 2♦"]},
    },
)
@blp.response(200, RankReply, description="Each hand's rank, and the winners.")
@blp.refusals(*HAND_REFUSALS)
def rank_poker_hands(asked: HandsToRank) -> RankReply:
    """Rank poker hands

    An ace is high, or low in 5-4-3-2-A. Straights do not wrap, and suits never break a tie.
    """
    hands = asked.hands
    _check_hands(hands, poker.SIZES)
    if asked.same_deck:
        check_one_deck((f"/hands/{index}", hand) for index, hand in enumerate(hands))
    ranked = poker.rank_all(hands)
    return RankReply([index for index, hand in enumerate(ranked) if hand.place == 1], ranked)


class HandsToMeld(Value, frozen=True):
    hands: list[list[Card]]
    discard: bool
    rules: RummyRules


class MeldsRequest(Schema):
    """Rummy hands to arrange."""

    value_type = HandsToMeld
    hands = _batch("One to twenty cards.")
    discard = fields.Boolean(
        "Find each hand's best discard, and arrange the rest.", load_default=False
    )
    rules = RULES_FIELD


class MeldedHand(melds.RummyHand, frozen=True):
    """A rummy hand in its best arrangement, after its best discard if that was asked for."""

    discard: Annotated[
        Card | UnsetType, doc("The card whose loss leaves least deadwood; the highest of equals.")
    ] = UNSET


class MeldsReply(Value, frozen=True):
    """Rummy hands, arranged."""

    hands: Annotated[list[MeldedHand], doc("In the order given.", max_length=MAX_HANDS)]


@blp.post("/rummy/melds")
@blp.doc(operationId="findRummyMelds")
@api_key_required
@pure(inline_bytes=1024)
@blp.arguments(
    MeldsRequest,
    examples={
        "A run beats a set": {"hands": ["7h 8h 9h 7s 7d Kc 2c"], "rules": {"ace": "low"}},
        "The best discard": {"hands": ["2s 3s 4s Ac 3c 4c 4d 2h 3h 4h 5h"], "discard": True},
    },
)
@blp.response(200, MeldsReply, description="Each hand's melds and deadwood.")
@blp.refusals(*HAND_REFUSALS)
def find_rummy_melds(asked: HandsToMeld) -> MeldsReply:
    """Find rummy melds and deadwood

    The answer is exact: no arrangement, and no other discard, leaves less deadwood.
    """
    _check_hands(asked.hands, melds.SIZES)
    ace_high = asked.rules.ace_high
    results = []
    for cards in asked.hands:
        discard = melds.best_discard(cards, ace_high) if asked.discard else None
        hand = melds.arrange(without(cards, discard) if discard else cards, ace_high)
        results.append(
            MeldedHand(hand.melds, hand.deadwood, hand.deadwood_points, discard or UNSET)
        )
    return MeldsReply(results)


def _check_hands(hands: Sequence[Sequence[Card]], sizes: range) -> None:
    # Two passes in C clear a good batch. Only a bad one is gone through to find the fault.
    lengths = list(map(len, hands))
    if lengths != list(map(len, map(set, hands))) or not set(lengths) <= set(sizes):
        for index, hand in enumerate(hands):
            check_hand(hand, sizes, f"/hands/{index}")
