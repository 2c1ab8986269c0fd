"""Two players of one match, each of whom reads it in their own language."""

from playwright.sync_api import expect

from tests.adapters.web.browser import STILL, link

ENGLISH, FRENCH = "ana lays", "ana pose"


def test_each_player_reads_one_match_in_their_language_and_can_switch(new_match, visit):
    table, match = new_match("tikal", seed=3)
    ana = visit(link(table, "ana"), locale="en-GB", **STILL)
    bo = visit(link(table, "bo"), locale="fr-FR", **STILL)
    for screen in (ana, bo):
        screen.reach(match.version)
    table.play("ana", "place a3 0", "end")
    expect(ana(".table")).to_contain_text(ENGLISH)
    expect(bo(".table")).to_contain_text(FRENCH)
    expect(bo(".table")).to_contain_text("À vous")
    expect(bo(".board")).to_contain_text("Camp de base", ignore_case=True)

    bo.settle()
    bo.press("Partie")
    bo.page.get_by_label("Langue").select_option("en")
    expect(bo(".table")).to_contain_text(ENGLISH)
    expect(bo(".table")).to_contain_text("Your turn")
    expect(bo(".table")).not_to_contain_text(FRENCH)
    expect(bo(".board")).to_contain_text("Base camp", ignore_case=True)

    ana.settle()
    ana.press("Match")
    ana.page.get_by_label("Language").select_option("fr")
    expect(ana(".table")).to_contain_text(FRENCH)
    table.post("/resign", "bo")
    expect(ana(".table")).to_contain_text("bo abandonne")
    expect(bo(".table")).to_contain_text("bo resigns")
