"""Colors and glyphs."""
