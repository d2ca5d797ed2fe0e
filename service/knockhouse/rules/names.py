"""Telling apart players who share a name."""

from collections.abc import Sequence
from itertools import count


def told_apart(names: Sequence[str]) -> list[str]:
    """The names as texts write them. The second Ann is "Ann (2)", unless someone is called that."""
    labels: list[str] = []
    for name in names:
        if name in labels:
            numbered = (f"{name} ({number})" for number in count(2))
            name = next(label for label in numbered if label not in labels and label not in names)
        labels.append(name)
    return labels
