"""The variants, described for programs and forms."""

from functools import cache
from typing import Annotated, Literal

from knockhouse.api.access import public
from knockhouse.api.blueprint import Blueprint
from knockhouse.base.values import MAX_SEATS, Count, RoundNumber, Value, doc
from knockhouse.cards.deck import CardCount
from knockhouse.rules import house_rules
from knockhouse.rules.match import WonBy
from knockhouse.rules.protocol import AnyVariant
from knockhouse.variants import VARIANTS

blp = Blueprint("variants", "The rule sets on offer.")
_Players = Annotated[int, doc("A number of players.", ge=2, le=MAX_SEATS)]


class HandSize(Value, frozen=True):
    """How many cards are dealt at one size of table."""

    players: _Players
    card_count: Annotated[CardCount, doc("The cards that each is dealt.")]


class HouseRule(Value, frozen=True):
    """A rule that a table may choose."""

    name: Annotated[str, doc("Its key in `rules`.")]
    description: Annotated[str, doc("What it does.")]
    type: Annotated[Literal["integer", "string"], doc("The kind of value that it takes.")]
    default: Annotated[int | str | None, doc("Its value if it is not given.")]
    nullable: Annotated[bool, doc("True if null is a value too.")]
    minimum: Annotated[int | None, doc("A number's least value.")]
    maximum: Annotated[int | None, doc("A number's greatest value.")]
    choices: Annotated[list[str] | None, doc("A string's possible values.")]


class Preset(Value, frozen=True):
    """A named set of house rules."""

    name: Annotated[str, doc("The value for `rules.preset`.")]
    rules: Annotated[house_rules.Rules, doc("All the rules under this preset.")]


class Variant(Value, frozen=True):
    """A rule set."""

    name: Annotated[str, doc("The value for `variant` in a request.")]
    title: Annotated[str, doc("Its name for people.")]
    summary: Annotated[list[str], doc("The rules in a few lines.")]
    min_seats: Annotated[_Players, doc("The fewest who can play.")]
    max_seats: Annotated[_Players, doc("The most who can play.")]
    hand_sizes: Annotated[list[HandSize], doc("One for each number of players.")]
    rules: Annotated[list[HouseRule], doc("Its house rules.")]
    presets: Annotated[list[Preset], doc("Its presets.")]
    bots: Annotated[list[str], doc("The kinds of bot that play it.")]
    default_rounds: Annotated[RoundNumber, doc("`rounds`, if it and `target` are not given.")]
    default_target: Annotated[Count | None, doc("`target`, if it and `rounds` are not given.")]
    won_by: Annotated[WonBy, doc("The total that decides a match, under the default rules.")]


class VariantsReply(Value, frozen=True):
    """Every variant."""

    variants: Annotated[list[Variant], doc("The variants.")]


@blp.get("/variants")
@blp.doc(operationId="listVariants")
@public
@blp.response(200, VariantsReply, description="The variants.")
@cache
def list_variants() -> VariantsReply:
    """List the variants

    Gives all that a form for a new game needs: table sizes, house rules, presets and bots.
    """
    return VariantsReply([_describe(variant) for variant in VARIANTS.values()])


def _describe(variant: AnyVariant) -> Variant:
    rules = house_rules.describe(variant.rules_type)
    return Variant(
        name=variant.name,
        title=variant.title,
        summary=list(variant.summary),
        min_seats=min(variant.hand_sizes),
        max_seats=max(variant.hand_sizes),
        hand_sizes=[HandSize(*size) for size in variant.hand_sizes.items()],
        rules=[HouseRule(name, **about) for name, about in rules.items()],
        presets=[Preset(name, variant.rules_type(**p)) for name, p in variant.presets.items()],
        bots=list(variant.bots),
        default_rounds=variant.default_length.rounds,
        default_target=variant.default_length.target,
        won_by=variant.won_by(variant.rules_type()),
    )
