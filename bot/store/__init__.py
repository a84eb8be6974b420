"""SQLite through aiosqlite: the only SQL in the project. Every function is scoped to a server unless it says not."""
