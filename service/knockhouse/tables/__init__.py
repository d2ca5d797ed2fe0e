"""The use cases: load a game, catch up with its clock, decide, commit."""
