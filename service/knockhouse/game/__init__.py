"""A game of any variant: seats, rounds, the clock, the shuffle, events, views and records.

Everything here is pure. A `Change` carries the time and the source of chance in, and the new game
and its log entries out.
"""
