"""A gunicorn configuration: `gunicorn --config python:knockhouse.server.config`."""

import os

from knockhouse.runtime import logs
from knockhouse.runtime.settings import Settings
from knockhouse.server.options import fit_descriptors, gunicorn_options

_settings = Settings.read(os.environ)
logs.configure(_settings.log_format, _settings.log_level)
_settings = fit_descriptors(_settings)
# Each worker reads the settings again, and the cap may just have been lowered.
os.environ["KNOCKHOUSE_MAX_WAITERS"] = str(_settings.max_waiters)

wsgi_app = "knockhouse.wsgi:app"
globals().update(gunicorn_options(_settings))
