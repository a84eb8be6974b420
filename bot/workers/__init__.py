"""The processes that answer questions, and the fair queue in front of them."""
