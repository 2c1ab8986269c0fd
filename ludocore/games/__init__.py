"""The games that come with ludocore. Each knows the engine and nothing else."""
