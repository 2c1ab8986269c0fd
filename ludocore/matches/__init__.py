"""Stored matches: the aggregate, the application and the stores, on the eventsourcing package."""
