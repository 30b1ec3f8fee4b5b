"""A fight put into words: the log, `why`, the board, JSON and transcripts."""
