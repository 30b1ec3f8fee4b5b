"""Fifth edition: one engine, whose settings give the table's rules or the book's."""
