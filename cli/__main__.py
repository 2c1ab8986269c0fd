"""`python -m ludocore.cli`, for where the `ludocore` script is not on the path."""

from .main import main

main()
