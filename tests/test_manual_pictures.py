"""The pictures in docs/ are what the product draws.

`python -m tests.test_manual_pictures` renews them.
"""

from pathlib import Path

import pytest

import ludocore

ROOT = Path(__file__).parent.parent
# Each is a script of examples/, at a ply.
PICTURES = {
    "tikal.svg": ("tikal-three-players.ludo", 250),
    "mib2.svg": ("mib2-at-the-table.ludo", 60),
}


def drawn(name):
    script, ply = PICTURES[name]
    return ludocore.open().load(ROOT / "examples" / script).at(ply).svg() + "\n"


@pytest.mark.parametrize("name", PICTURES)
def test_a_picture_of_the_manual_is_the_real_thing(name):
    assert (ROOT / "docs" / name).read_text("utf-8") == drawn(name)


if __name__ == "__main__":
    for name in PICTURES:
        (ROOT / "docs" / name).write_text(drawn(name), "utf-8")
