"""A blueprint and its schemas for each resource."""
