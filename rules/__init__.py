"""The rules of Vampire combat, with no terminal, clock or randomness in them.

Nothing here is public API; `nightfray.tui.api` is.
"""

__all__: list[str] = []
