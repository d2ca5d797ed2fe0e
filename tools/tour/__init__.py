"""The tour: it provokes every example in the OpenAPI document from a real service.

`make openapi` records the replies, and a test checks that they are still true. For a new route,
add a call to successes.py. For a new error code, add a line to refusals.py, or to troubles.py if
its reply is the same on every operation.
"""
