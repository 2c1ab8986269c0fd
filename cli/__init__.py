"""The `ludocore` command."""
