"""Every public name has a docstring that describes its arguments, and whose examples are true."""

import ast
import doctest
import inspect
import re
import sys
from functools import cache
from itertools import pairwise

import pytest

import ludocore
import ludocore.engine
import ludocore.testing
from ludocore.bots.base import Bot
from ludocore.matches.audit import Finding
from ludocore.matches.library_audit.report import LibraryAudit, LibraryFinding
from ludocore.simulation.statistics import Mean, Rate, Spread
from tests.test_manual import ROOT

EXPORTED = {
    f"{module.__name__}.{name}": getattr(module, name)
    for module in (ludocore, ludocore.engine, ludocore.testing)
    for name in module.__all__
}
RETURNED_TYPES = {
    kind.__name__: kind for kind in (Bot, Finding, LibraryAudit, LibraryFinding, Mean, Rate, Spread)
}
NEED_AN_EXTRA = {
    f"ludocore.{name}": getattr(ludocore, name) for name in ("Environment", "to_openspiel")
}
PUBLIC = EXPORTED | RETURNED_TYPES | NEED_AN_EXTRA
# Users receive these objects from ludocore, so their constructors are private.
NOT_CONSTRUCTED = {"Bot", "ConformanceError", "Guess", "Library", "Match", "Position", "Turn"}


@cache
def assignment_docstrings(module_or_class):
    """Returns the string that follows each assignment in a module or class, by name."""
    body = ast.parse(inspect.getsource(module_or_class)).body
    found = {}
    for statement, after in pairwise(body[0].body if inspect.isclass(module_or_class) else body):
        match statement, after:
            case (
                ast.Assign(targets=[ast.Name(name)]) | ast.AnnAssign(target=ast.Name(name)),
                ast.Expr(ast.Constant(str(text))),
            ):
                found[name] = inspect.cleandoc(text)
    return found


def describes(docstring, name):
    """Whether a section such as `Args:` or `Attributes:` has an item for this name."""
    return re.search(rf"^ +\**{name}: *\S", docstring, re.M)


def arguments_of(function):
    return [name for name in inspect.signature(function).parameters if name not in ("self", "cls")]


def new_arguments_of(kind, method):
    """Leaves out the arguments that an overridden method also takes, since it describes them."""
    bases = [base for base in kind.__mro__[1:] if base in PUBLIC.values()]
    inherited = [arguments_of(getattr(base, method)) for base in bases if method in vars(base)]
    own = arguments_of(getattr(kind, method))
    return [name for name in own if not any(name in names for names in inherited)]


def docstrings_of_class(name, kind):
    ours = [base for base in kind.__mro__ if base.__module__.startswith("ludocore")]
    own = inspect.cleandoc(kind.__doc__ or "")
    yield name, own, []
    if "__init__" in vars(kind) and kind.__name__ not in NOT_CONSTRUCTED:
        constructor = inspect.cleandoc(kind.__init__.__doc__ or "")
        yield (
            f"{name}()",
            constructor or own.partition("Examples:")[0],
            new_arguments_of(kind, "__init__"),
        )
    for member in sorted({*vars(kind), *inspect.get_annotations(kind)}):
        if member.startswith("_"):
            continue
        value = getattr(kind, member, None)
        if isinstance(value, property):
            yield f"{name}.{member}", inspect.getdoc(value), []
        elif inspect.isfunction(value) or inspect.ismethod(value):
            yield f"{name}.{member}", inspect.getdoc(value), new_arguments_of(kind, member)
        elif not any(describes(inspect.getdoc(base) or "", member) for base in ours):
            texts = (assignment_docstrings(base).get(member) for base in ours)
            yield f"{name}.{member}", next(filter(None, texts), None), []


def docstrings():
    """Yields each public name and member, with its docstring and the arguments that it takes."""
    for name, thing in PUBLIC.items():
        if inspect.isclass(thing):
            yield from docstrings_of_class(name, thing)
        elif inspect.isfunction(thing):
            yield name, inspect.getdoc(thing), arguments_of(thing)
        elif inspect.ismodule(thing):
            yield name, inspect.getdoc(thing.__call__), []
        else:
            package, _, constant = name.rpartition(".")
            modules = [module for key, module in sys.modules.items() if key.startswith(package)]
            texts = (assignment_docstrings(module).get(constant) for module in modules)
            yield name, next(filter(None, texts), None), []
    for module in (ludocore, ludocore.engine, ludocore.testing):
        yield module.__name__, inspect.getdoc(module), []


DOCSTRINGS = list(docstrings())
EXAMPLES = {name: text for name, text, _ in DOCSTRINGS if text and ">>>" in text}


def test_every_public_name_and_member_has_a_docstring():
    assert [name for name, text, _ in DOCSTRINGS if not text] == []


def test_every_docstring_describes_each_argument():
    assert [
        f"{name}: {argument}"
        for name, text, arguments in DOCSTRINGS
        for argument in arguments
        if not describes(text or "", argument)
    ] == []


def test_the_main_calls_have_examples():
    main = ["open", "start", "bot", "simulate", "Library.new", "Match.play", "Match.undo"]
    assert [name for name in main if f"ludocore.{name}" not in EXAMPLES] == []


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_examples_of_a_docstring_run(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = doctest.DocTestParser().get_doctest(
        EXAMPLES[name], {"ludocore": ludocore}, name, None, 0
    )
    report = []
    results = doctest.DocTestRunner(verbose=False).run(examples, out=report.append)
    assert not results.failed, "".join(report)


def test_the_api_reference_lists_every_public_name_once():
    rows = re.findall(r"^\| `([\w.]+)`", (ROOT / "docs/reference/api.md").read_text(), re.M)
    exported_twice = {
        f"ludocore.engine.{n}" for n in ("IllegalMove", "InvalidInput", "OutcomeNeeded")
    }
    assert sorted(rows) == sorted(PUBLIC.keys() - exported_twice)
