"""Messages, pictures and chat exports in, claims out. Pure: no Discord, SQL or clock."""
