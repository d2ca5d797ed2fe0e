"""The rule sets that can be played. A variant knows one round; `game` strings rounds together."""

from knockhouse.rules import house_rules
from knockhouse.rules.actions import GAME_ACTION_TYPES, ActionType
from knockhouse.rules.protocol import AnyVariant
from knockhouse.variants.gin import GinRummy
from knockhouse.variants.poker import KnockPoker
from knockhouse.variants.rummy import KnockRummy
from knockhouse.variants.whiskey import WhiskeyPoker

DEFAULT_BOT = "casual"
VARIANTS: dict[str, AnyVariant] = {}


def register(variant: AnyVariant) -> None:
    """Offer a variant. Do so before the app is imported, since its routes are made from these."""
    if variant.name in VARIANTS:
        raise ValueError(f"There is already a variant called {variant.name}.")
    if DEFAULT_BOT not in variant.bots:
        raise ValueError(f"{variant.title} needs a {DEFAULT_BOT} bot, for a player who leaves.")
    house_rules.check_declaration(variant.rules_type)
    declared = {kind.name: kind for kind in action_types()}
    for kind in variant.action_types:
        if declared.get(kind.name, kind) != kind:
            raise ValueError(f"The action {kind.name} is already declared in another way.")
    VARIANTS[variant.name] = variant


def action_types() -> list[ActionType]:
    moves = dict.fromkeys(kind for variant in VARIANTS.values() for kind in variant.action_types)
    return [*moves, *GAME_ACTION_TYPES]


def phases() -> list[str]:
    return sorted({phase for variant in VARIANTS.values() for phase in variant.phases})


def reasons() -> list[str]:
    return sorted({reason for variant in VARIANTS.values() for reason in variant.reasons})


register(KnockPoker())
register(KnockRummy())
register(GinRummy())
register(WhiskeyPoker())
