"""Text or a sheet in, claims out. Pure: no Discord, SQL or clock."""
