"""Matches offered to people who do not own the library: who may do what, retries and bots."""
