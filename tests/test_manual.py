"""The manual's examples, the files in examples/ and the format's test vectors are true."""

import ast
import io
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import ludocore
from examples import verify_log
from ludocore.cli.main import ludocore as group
from ludocore.engine import chance
from ludocore.matches.format.entries import NO_HASH, chained

ROOT = Path(__file__).parent.parent
PAGES = [
    ROOT / "README.md",
    ROOT / "CHANGELOG.md",
    *sorted(ROOT.glob("docs/**/*.md")),
    *sorted(ROOT.glob("ludocore/games/*/rules*.md")),
]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S)


def commands(page):
    return [block for block in blocks(page, "sh") if block.startswith("ludocore")]


def transcripts(page):
    """Returns the blocks that show a command after a prompt, followed by its output."""
    return [block for block in blocks(page, "console") if block.startswith("$ ")]


def for_pages(pages):
    return pytest.mark.parametrize(
        "page", list(pages), ids=lambda page: str(page.relative_to(ROOT))
    )


def with_blocks(language):
    return for_pages(page for page in PAGES if blocks(page, language))


def run(folder, *command):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = os.environ | {"PATH": path, "LUDOCORE_DB": "games.db"}
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def save_files(page, folder):
    """Save each block whose first line is a comment with a path, and return the other Python."""
    program = []
    for block in blocks(page, "python") + blocks(page, "po"):
        if path := re.match(r"# (\w+/[\w/]+\.p[yo])\n", block):
            (folder / path[1]).parent.mkdir(parents=True, exist_ok=True)
            (folder / path[1]).write_text(block, "utf-8")
        else:
            program.append(block)
    return "\n".join(program)


@with_blocks("python")
def test_the_python_of_a_page_runs(page, tmp_path):
    run(tmp_path, sys.executable, "-c", save_files(page, tmp_path))


@pytest.mark.slow
# tests/tutorial.py follows the tutorial, whose commands need the file that the reader writes.
@for_pages(page for page in PAGES if commands(page) and page.name != "tutorial.md")
def test_the_commands_of_a_page_run(page, tmp_path):
    save_files(page, tmp_path)
    assert run(tmp_path, "bash", "-ec", "\n".join(commands(page)))


@pytest.mark.slow
@for_pages(page for page in PAGES if transcripts(page))
def test_a_command_prints_what_its_page_shows(page, tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    for block in transcripts(page):
        command, _, output = block.removeprefix("$ ").partition("\n")
        assert run(tmp_path, "bash", "-ec", command) == output


@with_blocks("ludo")
def test_the_scripts_of_a_page_play(page):
    for script in blocks(page, "ludo"):
        assert ludocore.open().load(io.BytesIO(script.encode())).ply > 0


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.M | re.S)


def anchors(page):
    """Returns the anchors that GitHub makes from the headings of a page."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def links(page):
    """Returns the file and the anchor of each link or image that points into the repository."""
    found = re.findall(r'(?:\]\(|<img src=")(?!https?:)([^)"#]*)#?([^)"]*)', prose(page))
    return [((page.parent / file).resolve() if file else page, anchor) for file, anchor in found]


@for_pages(PAGES)
def test_the_links_of_a_page_lead_somewhere(page):
    for file, anchor in links(page):
        assert file.is_file()
        assert not anchor or anchor in anchors(file)


def test_the_contents_list_every_page():
    index = ROOT / "docs/index.md"
    assert set(PAGES) - {file for file, _ in links(index)} == {index}


@for_pages(PAGES)
def test_the_source_files_that_a_page_names_exist(page):
    paths = re.findall(r"`((?:ludocore|adapters|cli|tests|examples)/[\w/.-]*)`", page.read_text())
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_every_command_and_flag_is_in_the_manual():
    page = (ROOT / "docs/reference/command-line.md").read_text()
    for name, command in group.commands.items():
        assert f"`{name}" in page
        for option in command.params:
            assert option.param_type_name == "argument" or option.opts[0] in page


def test_the_test_vectors_hold_for_ludocore_and_for_the_standalone_verifier():
    page = (ROOT / "docs/reference/format.md").read_text()
    page = page.partition("## Test vectors")[2].partition("\n## ")[0]
    secret, commitment, salt, first, second = map(bytes.fromhex, re.findall(r"[0-9a-f]{64}", page))
    assert secret == chance.new_secret(7)
    assert (commitment, salt) == (chance.commitment(secret), chance.salt(secret, 1))
    for version, previous, expected in ((1, NO_HASH, first), (2, first, second)):
        assert chained(secret, version, previous, '{"player":"Zoë"}'.encode()) == expected
        assert verify_log.entry_hash(secret, version, previous, {"player": "Zoë"}) == expected
    picks = re.findall(r"^\| (\w+) \| (\d+) \| (\d+) \| (\d+) \|$", page, re.M)
    assert len(picks) == 6
    for purpose, index, n, expected in picks:
        for pick in (chance.pick, verify_log.pick):
            assert pick(secret, purpose, int(index), int(n)) == int(expected)


def test_the_standalone_verifier_needs_only_the_standard_library():
    nodes = ast.walk(ast.parse(Path(verify_log.__file__).read_text()))
    imports = [node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]
    names = {getattr(node, "module", node.names[0].name).split(".")[0] for node in imports}
    assert "hmac" in names
    assert names <= sys.stdlib_module_names


def test_the_demo_tells_the_scoring_of_a_whole_game_and_shows_the_reopened_board(tmp_path):
    shown = run(tmp_path, sys.executable, ROOT / "examples/demo.py")
    story, _, ending = shown.partition("Reopened match")
    assert (story.count("volcano's scoring round"), story.count("final scoring round")) == (3, 1)
    totals = dict(re.findall(r"(\w+) scores \d+ for temples .* and has (\d+) points?\.", story))
    assert totals.keys() == {"ana", "bo", "cy"}
    assert dict(re.findall(r"(\w+): (\d+) points", ending)) == totals
    assert re.search(r" base .*Game over.*The audit passed", ending, re.S)


def test_the_history_example_verifies_two_logs_and_rejects_a_forgery(tmp_path):
    shown = run(tmp_path, sys.executable, ROOT / "examples/history.py")
    assert shown.startswith("The owner takes back")
    assert re.findall(r"^(\w+)\.jsonl (\w+)", shown, re.M) == [
        ("match", "accepted"),
        ("fork", "accepted"),
        ("forged", "rejected"),
    ]
    assert "The audit failed" in shown
