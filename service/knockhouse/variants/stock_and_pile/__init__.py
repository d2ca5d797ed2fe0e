"""What the games with a stock and a discard pile have in common."""
