"""Starts the stack. `pamor launch` and the launch files both read `table`, through `plan`."""
