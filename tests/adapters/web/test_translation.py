"""The language of the page, and the functions that translate its sentences."""

import pytest
from playwright.sync_api import expect

from ludocore.engine.catalogues import after_word
from tests.adapters.web.browser import link

CATALOGUE = {
    "{n} card of {player}": ["{n} carte {player:de}", "{n} cartes {player:de}"],
    "verb\x04Pass": "Passer",
}


def call(screen, expression, argument=None):
    module = "await import('./table/translation.js')"
    return screen.page.evaluate(f"async (it) => ((t) => {expression})({module})", argument)


def test_the_page_follows_the_browser_until_the_reader_chooses(new_match, server, visit):
    screen, asked = visit(locale="fr-CA"), []
    expect(screen("html")).to_have_attribute("lang", "fr")
    screen.page.get_by_label("Langue").select_option("en")
    screen.page.get_by_label("Language").wait_for()
    screen.page.reload()
    screen.page.get_by_label("Language").wait_for()
    expect(screen("html")).to_have_attribute("lang", "en")
    screen.page.on("request", lambda request: "/api/" in request.url and asked.append(request))
    with screen.page.expect_request("**/stream*"):
        screen.page.goto(f"{server.url}/{link(new_match('tikal')[0], 'ana')}")
    assert {request.headers["accept-language"] for request in asked} == {"en"}


@pytest.fixture
def french(visit):
    screen = visit()
    screen.page.route("**/fr.json", lambda route: route.fulfill(json=CATALOGUE))
    screen.page.get_by_label("Language").select_option("fr")
    expect(screen("html")).to_have_attribute("lang", "fr")
    return screen


def test_french_plurals_lists_and_elisions(french):
    plural = "t.ngettext('{n} card of {player}', '{n} cards of {player}', n, {player})"
    cases = [[0, "Ana"], [1, "{n} $&"], [2, "Bo"]]
    assert call(french, f"it.map(([n, player]) => {plural})", cases) == [
        "0 carte d\u2019Ana",
        "1 carte de {n} $&",
        "2 cartes de Bo",
    ]
    others = (
        "[t.pgettext('verb', 'Pass'), t.gettext('Pass'), t.formatList('ab'), t.formatNumber(0.5)]"
    )
    assert call(french, others) == ["Passer", "Pass", "a et b", "0,5"]
    names = ["Ana", "Bo", "Élise", "Hugo", "Yves", "Yoda", "le chef", "les agents", "le", "7"]
    pairs = [[word, name] for word in ("de", "De", "que", "la", "à", "À") for name in names]
    elided = call(french, "it.map(([word, x]) => t.gettext(`{x:${word}}`, {x}))", pairs)
    assert elided == [after_word(*pair) for pair in pairs]


def test_only_a_catalogue_that_exists_is_served(server):
    assert server.get("/table/locale/fr.json").json["Language"] == "Langue"
    assert server.get("/table/locale/de.json").status == 404
