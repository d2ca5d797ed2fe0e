"""Cards, poker rankings and rummy melds. Nothing here knows about a game."""
