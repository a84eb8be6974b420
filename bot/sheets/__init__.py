"""Tables of results in and out. Pure: no Discord, SQL or clock."""
