"""Telling an app what has happened in its games."""
