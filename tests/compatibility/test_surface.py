"""What programs can use keeps working: names, signatures, commands, flags, routes and JSON keys.

Each line of `surface.txt` names one thing and lists its parts. A removal fails here, and so does a
new required argument or field. Other additions pass. To pin the additions before a release, run
`python -m tests.compatibility.test_surface`.
"""

import inspect
import json
import tempfile
from pathlib import Path

import pytest
from click.testing import CliRunner

import ludocore
import ludocore.engine
import ludocore.testing
from ludocore.cli.main import ludocore as program

PINNED = Path(__file__).with_name("surface.txt")
REQUIRED = "!"
SPECIAL_METHODS = {"__init__", "__enter__", "__getitem__", "__len__", "__iter__", "__contains__"}
JSON_COMMANDS = [
    "games",
    "rules tikal",
    "new totally-spies ana bo --seed 1",
    "new tikal ana bo --seed 1 --outcomes A5",
    "moves last",
    "move last place a3 0",
    "move last nonsense",
    "undo last",
    "redo last",
    "show last",
    "log last",
    "stats last",
    "invite last",
    "audit last",
    "fork last",
    "abandon last",
    "list",
    "simulate totally-spies random random -n 1 --jobs 1",
]


def signature_of(function):
    """Each parameter, with its position if it has one, and its default."""
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        if parameter.name == "self":
            continue
        name = "" if parameter.kind is parameter.POSITIONAL_ONLY else parameter.name
        if parameter.kind is not parameter.KEYWORD_ONLY:
            name = f"{place}:{name}"
        yield name
        if parameter.default is parameter.empty and parameter.kind is not parameter.VAR_KEYWORD:
            yield REQUIRED + name
        elif isinstance(parameter.default, int | str | tuple | None):
            yield f"{name}={parameter.default!r}".replace(" ", "")


def python_surface():
    things = {
        f"{module.__name__}.{name}": getattr(module, name)
        for module in (ludocore, ludocore.engine, ludocore.testing)
        for name in module.__all__
    }
    things |= {"ludocore.to_openspiel": ludocore.to_openspiel}
    things |= {"ludocore.Environment": ludocore.Environment, "bot": type(ludocore.bot("random"))}
    for name, thing in things.items():
        if not inspect.isclass(thing):
            yield name, signature_of(thing) if inspect.isfunction(thing) else ()
            continue
        ours = [base for base in thing.__mro__ if base.__module__.startswith("ludocore")]
        members = {key for base in ours for key in (*vars(base), *inspect.get_annotations(base))}
        members = sorted(key for key in members if key[0] != "_" or key in SPECIAL_METHODS)
        bases = [f"({base.__name__})" for base in ours[1:] if base in things.values()]
        code = [f"code={thing.code}"] if issubclass(thing, ludocore.LudocoreError) else []
        yield name, [*bases, *code, *members]
        for member in members:
            # Users get these four from the library, and never construct them.
            if member == "__init__" and thing.__name__ in ("Library", "Match", "Position", "Turn"):
                continue
            if inspect.isroutine(method := getattr(thing, member, None)):
                yield f"{name}.{member}", signature_of(method)


def command_line_surface():
    for name, command in {"": program, **program.commands}.items():
        parts = []
        arguments = [param for param in command.params if param.param_type_name == "argument"]
        for param in command.params:
            names = [f"argument{arguments.index(param)}"] if param in arguments else param.opts
            parts += [*names, *param.secondary_opts, *[REQUIRED + names[0]] * param.required]
        yield f"$ ludocore {name}".strip(), parts


def keys_of(value, depth=2):
    """The keys of a JSON value and of the objects in it. Stored samples pin the games' views."""
    for item in value if isinstance(value, list) else [value]:
        for key, inner in item.items() if isinstance(item, dict) and depth else ():
            yield key
            yield from (f"{key}.{deeper}" for deeper in keys_of(inner, depth - 1))


def json_surface(folder):
    runner = CliRunner(env={"LUDOCORE_DB": str(Path(folder, "games.db"))})
    for line in JSON_COMMANDS:
        shown = runner.invoke(program, [*line.split(), "--json"]).stdout
        yield f"$ ludocore {line} --json", sorted(set(keys_of(json.loads(shown))))


def http_surface():
    with ludocore.open() as library:
        app = ludocore.create_app(library)
        document = app.test_client().get("/api/v1/openapi.json").json
    for rule in app.url_map.iter_rules():
        if not rule.rule.startswith(("/api/v1", "/docs/")):
            yield f"GET {rule.rule}", ()
    for path, operations in document["paths"].items():
        for method in sorted(operations.keys() - {"parameters"}):
            operation = operations[method]
            parameters = operations.get("parameters", []) + operation.get("parameters", [])
            parts = [p["name"] for p in parameters] + list(operation["responses"])
            parts += [REQUIRED + p["name"] for p in parameters if p.get("required")]
            parts += [*operation["tags"], operation.get("operationId", "")]
            yield f"{method.upper()} {path}", parts
    bodies = json.dumps(
        [ops.get("post", {}).get("requestBody") for ops in document["paths"].values()]
    )
    for name, schema in document["components"]["schemas"].items():
        required = schema.get("required", ()) if f'/{name}"' in bodies else ()
        yield f"schema {name}", [*schema["properties"], *(REQUIRED + key for key in required)]


def surface(folder):
    parts = (python_surface(), command_line_surface(), json_surface(folder), http_surface())
    return {name: [word for word in words if word] for part in parts for name, words in part}


def pinned():
    lines = (line.partition(" ->") for line in PINNED.read_text().splitlines())
    return {name: words.split() for name, _, words in lines}


def breaks(then, now):
    for name, words in then.items():
        if name not in now:
            yield f"{name} is gone"
            continue
        for word in sorted(set(words) ^ set(now[name])):
            if word.startswith(REQUIRED) and word not in words:
                yield f"{name} now requires {word[1:]}"
            elif not word.startswith(REQUIRED) and word in words:
                yield f"{name} has lost {word}"


def test_nothing_that_was_released_is_gone(tmp_path):
    assert list(breaks(pinned(), surface(tmp_path))) == []


@pytest.mark.parametrize(
    ("function", "expected"),
    [
        (lambda a, b=1, c=2, *, d=3: 0, []),
        (lambda a=0, b=1: 0, []),
        (lambda a: 0, ["f has lost 1:b", "f has lost 1:b=1"]),
        (lambda a, b=2: 0, ["f has lost 1:b=1"]),
        (lambda a, c=2, b=1: 0, ["f has lost 1:b", "f has lost 1:b=1"]),
        (lambda a, b=1, *, c: 0, ["f now requires c"]),
    ],
)
def test_a_removal_is_a_break_and_an_optional_addition_is_none(function, expected):
    then = {"f": list(signature_of(lambda a, b=1: 0))}
    assert list(breaks(then, {"f": list(signature_of(function)), "g": []})) == expected
    assert list(breaks(then, {})) == ["f is gone"]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        current = surface(scratch)
    if found := list(breaks(pinned(), current)):
        raise SystemExit("\n".join(found))
    lines = (" ".join([name, "->", *words]) for name, words in sorted(current.items()))
    PINNED.write_text("".join(f"{line}\n" for line in lines))
