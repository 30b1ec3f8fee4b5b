"""Command text to `Command` and back. It imports no Textual."""
