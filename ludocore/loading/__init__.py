"""From what people name and write (games, players, options, files) to what the engine takes."""
