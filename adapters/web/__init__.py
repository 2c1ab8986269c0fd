"""The browser table: static files that use the public API and nothing else."""

from pathlib import Path

FOLDER = Path(__file__).parent
