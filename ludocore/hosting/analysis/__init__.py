"""Reviews and hints for the clients of a server, computed away from its request threads."""
