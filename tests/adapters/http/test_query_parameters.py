"""A misspelt query parameter is refused, and any other unknown parameter is ignored."""

import pytest


@pytest.mark.parametrize(
    ("path", "sent", "meant"),
    [
        ("matches", "toact", "to_act"),
        ("matches", "To-Act", "to_act"),
        ("matches", "players", "player"),
        ("matches", "gmae", "game"),
        ("matches/{id}", "Ply", "ply"),
        ("matches/{id}/moves", "plyer", "player"),
        ("matches/{id}/log", "limt", "limit"),
        ("matches/{id}/stream", "afer", "after"),
        ("matches/{id}/audit", "heads", "head"),
        ("matches/{id}/export", "fromat", "format"),
    ],
)
def test_a_near_miss_is_refused(api, duel, path, sent, meant):
    reply = api.get(f"{path.format(id=duel.id)}?{sent}=1")
    assert reply.refusal == (422, "invalid_input")
    assert reply.json["detail"] == f'No query parameter "{sent}". Did you mean "{meant}"?'


@pytest.mark.parametrize(
    "query", ["_=1", "=1", "ver=2", "name=x", "page=2&order=new", "player=ana&players=2"]
)
def test_any_other_unknown_parameter_is_ignored(api, duel, query):
    assert [match["id"] for match in api.get(f"matches?{query}").json["matches"]] == [duel.id]
