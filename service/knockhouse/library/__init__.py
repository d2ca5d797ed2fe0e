"""The rules as a Python library: hands as people write them in, checked values out."""
