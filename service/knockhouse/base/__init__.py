"""What every other package uses: refusals, the base struct and JSON input."""
