"""The rule sets that can be played. A variant knows one round; `game` strings rounds together."""

from knockhouse.rules.protocol import AnyVariant
from knockhouse.variants.poker import KnockPoker
from knockhouse.variants.rummy import KnockRummy

VARIANTS: dict[str, AnyVariant] = {v.name: v for v in (KnockPoker(), KnockRummy())}
