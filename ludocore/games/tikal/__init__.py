"""Tikal: lay hexes, explore temples and dig for treasure."""
