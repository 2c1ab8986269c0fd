import pytest


@pytest.fixture
def worth(tmp_path):
    """Writes an edition in which the first missions are worth these points, and the others 4."""

    def write(*totals):
        lines = ['game = "totally-spies"', 'name = "My box"', "[cards]"]
        for number, total in enumerate([*totals, *[4] * (7 - len(totals))], 1):
            for kind, points in {"gadget": total - 3, "outfit": 1, "kick": 1, "ride": 1}.items():
                lines.append(f'{kind}{number} = {{ name = "My {kind}", points = {points} }}')
        path = tmp_path / "box.toml"
        path.write_text("\n".join(lines), encoding="utf-8")
        return path

    return write
