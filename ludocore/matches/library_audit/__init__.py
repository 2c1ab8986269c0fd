"""Auditing every match of a library, and the receipt that covers them all."""
