"""Totally Spies: ask for cards, remember what you saw, and complete secret missions."""
