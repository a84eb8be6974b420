"""The rules that turn a server's submissions into the results that count."""
