"""What every variant is made from."""
