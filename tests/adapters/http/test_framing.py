import pytest

import ludocore


def ancestors(api, path):
    return api.get(path).headers["Content-Security-Policy"].partition("frame-ancestors ")[2]


def test_only_the_named_sites_may_frame_the_table(open_api):
    assert ancestors(open_api(), "/") == "'none'"
    assert ancestors(open_api(frame_ancestors="'self'"), "/") == "'self'"
    api = open_api(frame_ancestors=["self", "https://Club.example/", "http://*.a.example:8000"])
    assert ancestors(api, "/") == "'self' https://club.example http://*.a.example:8000"
    assert ancestors(api, "/docs") == "'none'"


@pytest.mark.parametrize(
    "site",
    [
        "*",
        "https://*",
        "club.example",
        "https://a.example/page",
        "https://a.example; script-src *",
        "https://a.example,https://b.example",
        "https://a.example\r\nSet-Cookie: a=b",
        "https://a.example\n",
        "",
        None,
    ],
)
def test_anything_but_a_site_is_refused(open_api, site):
    with pytest.raises(ludocore.InvalidInput, match="may frame the table"):
        open_api(frame_ancestors=[site])
