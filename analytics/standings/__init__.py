"""What real scores add up to, in any game: places, points, wins, streaks and records. Row order never matters."""
