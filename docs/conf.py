"""Sphinx settings for `make docs`, which builds the manual as a website in build/site.

The pages are plain Markdown, so that they also read well on GitHub. The hooks in this file add what
only the website needs: the navigation, which follows the lists in index.md, and the docstrings,
which follow the tables in reference/api.md.
"""

import inspect
import re
import sys
from importlib import metadata
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from docutils import nodes
from pygments.lexers.special import TextLexer
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.ext.napoleon import GoogleDocstring
from sphinx.pycode import ModuleAnalyzer

project = "ludocore"
release = metadata.version("ludocore")
language = "en_GB"

# The source folder is the repository's root, so that a relative link to a game's rules or to the
# changelog works both on GitHub and in the website.
root_doc = "docs/index"
include_patterns = ["README.md", "CHANGELOG.md", "docs/**.md", "ludocore/games/*/rules*.md"]
exclude_patterns = [".*", "build", "tests"]

extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]
myst_heading_anchors = 6
myst_enable_extensions = ["html_image"]
autodoc_member_order = "bysource"
autodoc_preserve_defaults = True
autodoc_typehints = "description"
autodoc_typehints_description_target = "documented"
napoleon_use_ivar = True
python_use_unqualified_type_names = True
toc_object_entries_show_parents = "hide"

html_theme = "furo"
html_title = f"ludocore {release}"
html_copy_source = False
html_show_copyright = False

# Types that users receive but do not import, and the private module that defines each.
RETURNED_TYPES = {
    "Bot": "ludocore.bots.base",
    "Finding": "ludocore.matches.audit",
    "LibraryAudit": "ludocore.matches.library_audit.report",
    "LibraryFinding": "ludocore.matches.library_audit.report",
    "Mean": "ludocore.simulation.statistics",
    "Rate": "ludocore.simulation.statistics",
    "Spread": "ludocore.simulation.statistics",
}
PRIVATE_CONSTRUCTORS = {"Bot", "ConformanceError", "Guess", "Library", "Match", "Position", "Turn"}


def navigation(index: str) -> str:
    """Return a sidebar section for each heading of index.md, with the pages listed under it."""
    trees = []
    for section in index.split("\n## ")[1:]:
        caption = section.partition("\n")[0]
        links = re.findall(r"^- \[(.+?)\]\((.+?)\.md\)", section, re.M)
        pages = "".join(f"{title} <{path}>\n" for title, path in links)
        trees.append(f"\n```{{toctree}}\n:hidden:\n:caption: {caption}\n\n{pages}```\n")
    return "".join(trees)


def with_docstrings(table: re.Match[str]) -> str:
    """Return a table of api.md with its names linked, followed by the docstring of each name."""
    first_cell = re.compile(r"^\| `([\w.]+)`", re.M)
    directives = "\n\n".join(map(directive_for, first_cell.findall(table[0])))
    linked = first_cell.sub(
        lambda cell: f"| {{py:obj}}`{cell[1]} <{full_name(cell[1])}>`", table[0]
    )
    return f"{linked}\n```{{eval-rst}}\n{directives}\n```\n"


def full_name(name: str) -> str:
    """Return the path under which Sphinx can import a name of api.md."""
    return f"{RETURNED_TYPES[name]}.{name}" if name in RETURNED_TYPES else name


def directive_for(name: str) -> str:
    """Return the reStructuredText that documents a name of api.md."""
    path = full_name(name)
    module, _, short_name = path.rpartition(".")
    thing = getattr(resolve_name(module), short_name)
    if inspect.isclass(thing):
        signature = "()" if short_name in PRIVATE_CONSTRUCTORS else ""
        special = ":special-members: __getitem__, __len__"
        if short_name == "Turn":  # Its methods for components are in a base class.
            special += "\n   :inherited-members:"
        return f".. autoclass:: {path}{signature}\n   :members:\n   {special}"
    if inspect.isfunction(thing):
        return f".. autofunction:: {path}"
    # autodoc finds neither the docstring of a callable module, nor that of a re-exported constant.
    if inspect.ismodule(thing):
        heading, lines = f"function:: {short_name}()", inspect.getdoc(thing.__call__).splitlines()
    else:
        heading, lines = f"data:: {short_name}", constant_docstring(module, short_name)
    body = "\n   ".join(str(GoogleDocstring(spans_as_rst("\n".join(lines)))).splitlines())
    return f".. py:{heading}\n   :module: {module}\n\n   {body}"


def constant_docstring(package: str, name: str) -> list[str]:
    """Return the lines of the string that follows a constant's assignment in a package."""
    for module in [module for module in sys.modules if module.startswith(f"{package}.")]:
        if lines := ModuleAnalyzer.for_module(module).find_attr_docs().get(("", name)):
            return lines
    return []  # tests/test_docstrings.py reports this.


def spans_as_rst(docstring: str) -> str:
    """Convert Markdown code spans to reStructuredText, and link those that may be public names."""

    def convert(span: re.Match[str]) -> str:
        if re.fullmatch(r"ludocore\.[\w.]+", span[1]):
            markup = f":py:obj:`{span[1]}`"
        elif re.fullmatch(r"[A-Z]\w+(\.\w+)?", span[1]):
            markup = f":py:obj:`.{span[1]}`"  # With the dot, Sphinx searches every module.
        else:
            markup = f"``{span[1]}``"
        # Inline markup must not touch a letter, so an escaped space goes before a plural's "s".
        return rf"{markup}\ {span[2]}" if span[2] else markup

    return re.sub(r"`([^`]+)`(\w?)", convert, docstring)


def extend_page(app: Sphinx, page: str, source: list[str]) -> None:
    """Add the navigation to index.md, and the docstrings to api.md."""
    if page == root_doc:
        source[0] += navigation(source[0])
    elif page == "docs/reference/api":
        source[0] = re.sub(r"(?:^\|.*\n)+", with_docstrings, source[0], flags=re.M)


def convert_docstring(
    app: Sphinx, what: str, name: str, obj: Any, options: Any, lines: list[str]
) -> None:
    """Rewrite the code spans of a docstring that autodoc has found."""
    lines[:] = spans_as_rst("\n".join(lines)).split("\n")


def hide_private_modules(app: Sphinx, doctree: nodes.document) -> None:
    """Show the returned types without their modules, which users should not import."""
    for prefix in list(doctree.findall(addnodes.desc_addname)):
        if prefix.astext().rstrip(".") in RETURNED_TYPES.values():
            prefix.parent.remove(prefix)


def add_front_page(app: Sphinx, error: Exception | None) -> None:
    """Redirect from the root of the website to the contents page."""
    if error is None:
        redirect = f'<!doctype html><meta http-equiv="refresh" content="0; url={root_doc}.html">\n'
        Path(app.outdir, "index.html").write_text(redirect)


def setup(app: Sphinx) -> None:
    """Register the hooks. Sphinx calls this function."""
    app.add_lexer("ludo", TextLexer)
    app.connect("source-read", extend_page)
    # The priority runs this before napoleon, which must not split a line at a colon inside a span.
    app.connect("autodoc-process-docstring", convert_docstring, priority=400)
    app.connect("doctree-read", hide_private_modules)
    app.connect("build-finished", add_front_page)
