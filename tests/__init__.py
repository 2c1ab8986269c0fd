import os

# The tests expect English unless they choose a language, whatever the developer's own setting is.
os.environ.pop("LUDOCORE_LANG", None)
