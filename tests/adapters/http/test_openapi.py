"""Schemathesis makes requests from our own document, and holds the answers to it."""

import json
import re

import pytest
import schemathesis
from hypothesis import HealthCheck, example, given, seed, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import content_type_conformance, response_schema_conformance
from werkzeug import Request, test
from werkzeug.datastructures import Headers

import ludocore
from ludocore.adapters.http.routes.analysis import ANALYSES
from ludocore.hosting.analysis import work_queue
from ludocore.hosting.idempotency import IdempotencyKey
from tests.duel import DEAL, Duel
from tests.rooms import Room, text_of
from tests.servers import Local, eventually

CHECKS = [not_a_server_error, content_type_conformance, response_schema_conformance]


def described(library):
    app = ludocore.create_app(library, rate=0)
    api = Local(app)
    document = api.get("openapi.json").json
    # Clients must accept new keys, but a key that we send and have not described is a mistake.
    for name, shape in document["components"]["schemas"].items():
        if name not in ("Entry", "Event"):
            shape["additionalProperties"] = False
    schema = schemathesis.openapi.from_dict(document)
    schema.app, schema.location = app, "/api/v1/openapi.json"
    return api, schema


with ludocore.open() as _library:
    OPERATIONS = [result.ok().label for result in described(_library)[1].get_all_operations()]


@pytest.fixture(scope="module")
def served():
    with ludocore.open(games=[Duel]) as library:
        yield described(library)


def table_for(api, path):
    """A match, or a room, in which the route has something to do."""
    if "/rooms" in path:
        room = Room(api).seat(*["bo"] if path.endswith("/join") else ["bo", "ana"])
        room.tokens["host"] = room.tokens["bo"]
        return room
    if path.endswith("/corrections"):
        table = api.new("duel", outcomes=DEAL, options={"chance": "manual"})
        table.play("host", "show c1 [3]")
        return table
    table = api.new("duel", outcomes=DEAL, clock="1d", metadata={"league": 7})
    table.play("host", "show c1", "shout")
    table.post("/undo", "host")
    table.post("/undo", "ana")
    if path.endswith(("/stream", "/rematch", "/review")):  # The stream would otherwise never end.
        table.post("/resign", "ana")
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


def test_a_generated_client_gets_a_name_for_each_operation_and_accepts_new_keys(served):
    document = served[0].get("openapi.json").json
    paths, shapes = document["paths"].values(), document["components"]["schemas"]
    methods = ("get", "post", "delete")
    operations = [path[method] for path in paths for method in methods if method in path]
    assert len({operation["operationId"] for operation in operations}) == len(OPERATIONS)
    closed = {name for name, shape in shapes.items() if not shape.get("additionalProperties")}
    bodies = set(re.findall(r"schemas/(\w+)", str([op.get("requestBody") for op in operations])))
    assert closed - {"PaginationMetadata"} == bodies


@pytest.mark.parametrize("key", ["result", "pending_undo", "parent"])
def test_a_part_of_a_match_that_may_be_null_admits_no_other_object(served, key):
    api = served[0]
    operation = schemathesis.openapi.from_dict(api.get("openapi.json").json)
    operation = operation["/api/v1/matches/{id}"]["GET"]
    match = api.new().get().json | {"a_new_key": 1}

    def is_valid(value):
        body, headers = (
            json.dumps(match | {key: value}),
            Headers({"Content-Type": "application/json"}),
        )
        return operation.is_valid_response(
            test.TestResponse([body.encode()], "200 OK", headers, Request.from_values())
        )

    assert (is_valid(None), is_valid({"anything": 1})) == (True, False)


def test_answers_that_the_first_release_stored_for_a_key_are_described(served, monkeypatch):
    (api, schema), keep = served, IdempotencyKey.as_note

    def as_in_the_first_release(retry, answer):
        if isinstance(answer, dict):
            for key in ("secret_revealed", "to_act", "payoffs", "resigned", "clock", "clocks"):
                del answer[key]
            (answer["pending_undo"] or {}).pop("id", None)
        return keep(retry, answer)

    table = api.new("duel", outcomes=DEAL)
    for path, body, status in (
        ("/moves", {"move": "show c1"}, 200),
        ("/moves", {"move": "nonsense"}, 422),
        ("/undo", {}, 202),
    ):
        with monkeypatch.context() as patch:
            patch.setattr(IdempotencyKey, "as_note", as_in_the_first_release)
            table.post(path, "ana", str(status), **body)
        case = schema[f"/api/v1/matches/{{id}}{path}"]["POST"].Case(
            path_parameters={"id": table.id}, body=body, media_type="application/json"
        )
        headers = {"Authorization": f"Bearer {table.tokens['ana']}", "Idempotency-Key": str(status)}
        reply = case.call_and_validate(headers=headers, checks=CHECKS)
        assert (reply.status_code, "secret_revealed" in reply.json()) == (status, False)


@pytest.mark.slow
@pytest.mark.parametrize("label", OPERATIONS)
def test_no_input_gives_a_500_or_an_answer_that_is_not_described(served, label, monkeypatch):
    (api, schema), (method, path) = served, label.split()
    operation, statuses = schema[path][method], set()
    analyses = api.app.extensions[ANALYSES]
    monkeypatch.setattr(work_queue, "HEARTBEAT", 0)
    cases = st.one_of(operation.as_strategy(generation_mode=mode) for mode in GenerationMode)
    # Chance alone would name no game, player or move, and so never get past the door.
    sense = {
        "/api/v1/matches": [{"game": game, "players": ["a", "b"]} for game in ludocore.games()],
        "/api/v1/matches/{id}/moves": [{"move": "shout"}],
        "/api/v1/matches/{id}/undo/answer": [{"agree": True}],
        "/api/v1/matches/{id}/adjudicate": [{"winners": ["bo"], "reason": "It is late."}],
        "/api/v1/matches/{id}/bots": [{"player": "ana", "bot": bot} for bot in ("random", None)],
        "/api/v1/matches/{id}/corrections": [
            {"ply": 1, "outcomes": [4]},
            {"ply": 0, "outcomes": DEAL},
        ],
        "/api/v1/rooms": [{"game": game, "seats": 2} for game in ludocore.games()],
        "/api/v1/rooms/{id}/join": [{"name": "cy"}],
        "/api/v1/rooms/{id}/ready": [{"entropy": text_of("bo")}],
    }.get(path, [{}])
    names = re.findall(r"{(\w+)}", path)
    plain = {"body": {}, "media_type": "application/json"} if method == "POST" else {}
    who = "bo" if path.endswith(("/answer", "/resign", "/pause")) else "host"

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
        if who != "stranger" and path.endswith(("/review", "/hint")):
            table.delete("host")  # This stops the work, which would otherwise fill the queue.
            eventually(lambda: not (analyses._reviews._accepted or analyses._hints._accepted))

    holds()
    assert min(statuses) < 300
