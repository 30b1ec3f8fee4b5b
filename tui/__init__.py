"""The program around the rules: its store, its language, its screens and its commands."""

__all__: list[str] = []
