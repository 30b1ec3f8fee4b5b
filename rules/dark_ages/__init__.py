"""Dark Ages: Vampire."""
