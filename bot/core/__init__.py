"""What every other package shares: players, days, periods and claims. No game is named here."""
