"""Schemathesis makes requests from our own document, and holds the answers to it."""

import re

import pytest
import schemathesis
from hypothesis import HealthCheck, example, given, seed, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import content_type_conformance, response_schema_conformance

import ludocore
from tests.duel import DEAL, Duel
from tests.servers import Local

CHECKS = [not_a_server_error, content_type_conformance, response_schema_conformance]


def described(library):
    app = ludocore.create_app(library, rate=0)
    return Local(app), schemathesis.openapi.from_wsgi("/api/v1/openapi.json", app)


with ludocore.open() as _library:
    OPERATIONS = [result.ok().label for result in described(_library)[1].get_all_operations()]


@pytest.fixture(scope="module")
def served():
    with ludocore.open(games=[Duel]) as library:
        yield described(library)


def table_for(api, path):
    """A match in which the route has something to do."""
    table = api.new("duel", outcomes=DEAL)
    table.play("host", "show c1", "shout")
    table.post("/undo", "host")
    table.post("/undo", "ana")
    if path.endswith("/stream"):
        table.post("/abandon", "host")  # or the answer would never end
    return table


def test_the_document_is_valid_and_has_every_route(served):
    api, schema = served
    schema.validate()
    routes = {
        f"{method} {rule.rule.replace('<', '{').replace('>', '}')}"
        for rule in api.app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
        if rule.rule.startswith("/api/v1/") and rule.endpoint != "openapi"
    }
    assert routes == set(OPERATIONS)


@pytest.mark.parametrize("label", OPERATIONS)
def test_no_input_gives_a_500_or_an_answer_that_is_not_described(served, label):
    (api, schema), (method, path) = served, label.split()
    operation, statuses = schema[path][method], set()
    cases = st.one_of(operation.as_strategy(generation_mode=mode) for mode in GenerationMode)
    # Chance alone would name no game, player or move, and so never get past the door.
    sense = {
        "/api/v1/matches": [{"game": game, "players": ["a", "b"]} for game in ludocore.games()],
        "/api/v1/matches/{id}/moves": [{"move": "shout"}],
        "/api/v1/matches/{id}/undo/answer": [{"agree": True}],
    }.get(path, [{}])
    names = re.findall(r"{(\w+)}", path)
    plain = {"body": {}, "media_type": "application/json"} if method == "POST" else {}
    who = "bo" if path.endswith("/answer") else "host"

    @seed(1)
    @example(operation.Case(path_parameters=dict.fromkeys(names, ""), **plain), who, sense[0])
    @settings(max_examples=40, suppress_health_check=list(HealthCheck))
    @given(cases, st.sampled_from(["host", "bo", "stranger"]), st.sampled_from(sense))
    def holds(case, who, known):
        headers = {}
        if who != "stranger":
            table = table_for(api, path)
            real = {"id": table.id, "game": "tikal"}
            case.path_parameters = {name: real[name] for name in names}
            headers = {"Authorization": f"Bearer {table.tokens[who]}"}
            if isinstance(case.body, dict):
                case.body |= known
        statuses.add(case.call_and_validate(headers=headers, checks=CHECKS).status_code)

    holds()
    assert min(statuses) < 300
