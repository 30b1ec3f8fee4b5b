"""What every edition shares: commands, events, state, questions and the round."""
