"""Vampire: The Masquerade, 20th Anniversary."""
