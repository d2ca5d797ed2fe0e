"""Running the service: gunicorn's master and workers, and the private Redis.

The master must not import the app. Workers load it after gevent has patched the standard library.
"""
