"""What is kept on disk: fights, the roster, house rules. It imports no Textual."""
