"""What requests are read with: marshmallow schemas and fields that need no web framework."""
