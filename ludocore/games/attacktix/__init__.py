"""Attacktix: spring-loaded figures on an open table, where physics decides what falls."""
