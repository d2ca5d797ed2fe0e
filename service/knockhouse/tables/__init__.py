"""The use cases: what can be asked of a stored game, by whom, and how a change is committed."""
