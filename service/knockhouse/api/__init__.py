"""HTTP, and only HTTP: a module for each resource, and the plumbing that they share."""
