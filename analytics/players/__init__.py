"""How good players are: skill, head to head, standings, streaks and form."""
