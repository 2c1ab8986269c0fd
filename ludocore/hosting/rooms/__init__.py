"""Rooms, which collect the players of a match and their contributions to its secret."""
