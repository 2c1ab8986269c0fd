"""Hints for a position, and the review of a whole match."""
