"""Reaching Redis: one server, Sentinel or Cluster."""
