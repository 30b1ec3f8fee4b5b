"""The `nightfray` program and its commands."""
