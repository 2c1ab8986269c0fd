"""Tells one receiver, which the operator names, about turns, undo requests and results."""
