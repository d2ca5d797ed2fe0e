"""What every bot is made from."""
