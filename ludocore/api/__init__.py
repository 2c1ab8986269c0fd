"""The classes that users hold. They add no policy, and keep the rest of the core private."""
