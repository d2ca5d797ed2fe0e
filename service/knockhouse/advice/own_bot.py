"""Anyone's own bot: a function from a position to an action, both as plain data."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Any

import msgspec

from knockhouse.base.refusals import Refusal
from knockhouse.rules.actions import Action, read_action
from knockhouse.rules.protocol import AnyBot, AnyVariant

BotFunction = Callable[[dict[str, Any]], Action | Mapping[str, Any]]


class BotError(RuntimeError):
    """A bot raised an exception, or answered with something that is not a legal action."""

    def __init__(self, bot: str, fault: str, position: dict[str, Any]) -> None:
        super().__init__(bot, fault, position)
        self.bot = bot
        self.fault = fault
        self.position = position  # As the bot was given it, so the call can be made again.

    def __str__(self) -> str:
        return f"The bot {self.bot} {self.fault}\nIts position was {self.position!r}"


def own_bot(variant: AnyVariant, function: BotFunction, name: str) -> AnyBot:
    """The function as a bot like the variant's own, with each of its answers checked."""

    def bot(rules: Any, position: Any, chance: Random) -> Action:
        legal = variant.legal_actions(rules, position)
        shown = msgspec.json.encode(
            {
                "variant": variant.name,
                "rules": rules,
                **msgspec.structs.asdict(position),
                "legal_actions": legal,
            }
        )

        def failure(fault: str) -> BotError:
            # Decoded afresh, since the function may have changed its copy.
            return BotError(name, fault, msgspec.json.decode(shown))

        try:
            answer = function(msgspec.json.decode(shown))
        except Exception as error:
            raise failure(f"raised {error!r}.") from error
        try:
            action = read_action(answer)
        except Refusal as refusal:
            raise failure(f"returned {answer!r}, which is not an action. {refusal}") from None
        if action not in legal:
            why = variant.why_not(rules, position, action)
            raise failure(f"played {msgspec.to_builtins(action)}, which is not legal. {why}")
        return action

    return bot
