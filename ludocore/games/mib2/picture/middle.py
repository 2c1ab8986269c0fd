"""The middle of the board: Serleena's progress, the alert level, dice, decks and characters."""

from ludocore.engine import Picture, View, gettext, gettext_noop, ngettext
from ludocore.games.mib2.descriptions import deck_contents, skill_values, throw_result
from ludocore.games.mib2.names import NamesInView, skill_name
from ludocore.games.mib2.picture.faces import draw_die
from ludocore.games.mib2.picture.progress import draw_progress, progress_sentence
from ludocore.games.mib2.picture.style import FAINT, HER, INK, PALE, PANEL, paragraph
from ludocore.games.mib2.picture.track import serleena
from ludocore.games.mib2.state import HER_CLUES_FOR_A_PIECE, PANIC

MIDDLE = 488

_ALARM = "#ff7a68"
_DICE_ROW = 124
_DECKS = {"missions": (0, gettext_noop("missions")), "equipment": (106, gettext_noop("equipment"))}
_DICE = {
    "white": (46, PALE, gettext_noop("white")),
    "coloured": (124, HER, gettext_noop("coloured")),
}


def draw_middle(drawing: Picture, view: View) -> None:
    _her_progress(drawing, view)
    _alert(drawing, view["alert"])
    _decks(drawing, view)
    _dice(drawing, view["dice"] or {})
    _pass(drawing)
    for row, test in enumerate(view["tests"][-2:]):
        colour = HER if test["success"] else _ALARM
        drawing.text(
            throw_result(view, test), MIDDLE / 2, 262 + 26 * row, 17, width=MIDDLE, fill=colour
        )
    _characters(drawing, view)
    key = gettext("A small mark beside a square: that player has a mission there.")
    drawing.text(key, MIDDLE / 2, 472, 14, width=MIDDLE, fill=FAINT)


def _her_progress(drawing: Picture, view: View) -> None:
    her, needed = view["serleena"], view["serleena_pieces"]
    goal = ngettext(
        "Nobody plays her, and she wins with {n} piece.",
        "Nobody plays her, and she wins with {n} pieces.",
        needed,
    )
    with drawing.part("her progress", f"{progress_sentence('Serleena', her)} {goal}"):
        drawing.shape("rect", width=MIDDLE, height=52, rx=10, fill=PANEL)
        with drawing.group(25, 26):
            serleena(drawing)
        drawing.text("Serleena", 46, 26, 16, align="start", fill=HER, font_weight=700)
        with drawing.group(144, 26):
            draw_progress(drawing, her, needed, HER_CLUES_FOR_A_PIECE, HER)


def _alert(drawing: Picture, level: int) -> None:
    title = gettext("Alert level {level}; at {panic}, Serleena wins.", level=level, panic=PANIC)
    with drawing.part("alert", title, 0, 60):
        drawing.shape("rect", width=MIDDLE, height=56, rx=10, fill=PANEL)
        words = gettext("Alert level {level}", level=level)
        drawing.text(words, 14, 28, 17, align="start", width=160, fill=PALE)
        for step in range(1, PANIC + 1):
            reached, x, width = step <= level, 138 + 44 * step, 74 if step == PANIC else 39
            fill = _ALARM if reached else "none"
            drawing.shape("rect", x=x, y=13, width=width, height=30, rx=5, fill=fill, stroke=_ALARM)
            sign = gettext("panic") if step == PANIC else step
            drawing.text(sign, x + width / 2, 28, 16, width=68, fill=INK if reached else FAINT)


def _decks(drawing: Picture, view: View) -> None:
    for deck, (x, name) in _DECKS.items():
        with drawing.part(f"deck:{deck}", deck_contents(view, deck), x, _DICE_ROW):
            drawing.shape("rect", width=98, height=116, rx=10, fill=PANEL, stroke=FAINT)
            drawing.text(view["decks"][deck]["size"], 49, 48, 30, fill=PALE, font_weight=700)
            drawing.text(gettext(name), 49, 96, 15, width=86, fill=FAINT)


def _dice(drawing: Picture, dice: View) -> None:
    title = gettext("You move by the white die or by both. The coloured die moves Serleena.")
    with drawing.part("dice", title, 212, _DICE_ROW):
        drawing.shape("rect", width=170, height=116, rx=10, fill=PANEL)
        for die, (x, colour, name) in _DICE.items():
            with drawing.group(x, 46):
                draw_die(drawing, dice.get(die) or 0, colour)
            drawing.text(gettext(name), x, 96, 16, width=74, fill=FAINT)


def _pass(drawing: Picture) -> None:
    with drawing.part("pass", gettext("Pass, to decline an action or a question."), 390, _DICE_ROW):
        drawing.shape("rect", width=98, height=116, rx=10, fill=PANEL)
        drawing.shape("path", d="M28 30l22 18-22 18zM52 30l22 18-22 18z", fill=FAINT)
        drawing.text(gettext("pass"), 49, 96, 15, width=86, fill=FAINT)


def _characters(drawing: Picture, view: View) -> None:
    seats = {player["character"]: seat for seat, player in enumerate(view["players"].values())}
    for place, (role, skills) in enumerate(view["characters"].items()):
        name = NamesInView(view).character(role)
        title = gettext(
            "{character}: {skills}", character=name, skills=", ".join(skill_values(skills))
        )
        with drawing.part(f"character:{role}", title, 124 * place, 310):
            drawing.shape("rect", width=116, height=144, rx=10, fill=PANEL)
            with drawing.group(58, fill=PALE, font_weight=700):
                paragraph(drawing, name, 26, 16, 96)
            if role in seats:
                drawing.token(seats[role], 106, 3, 9)
            for row, (skill, level) in enumerate(skills.items()):
                y = 60 + 22 * row
                drawing.text(skill_name(skill), 8, y, 15, align="start", width=86, fill=FAINT)
                drawing.text(level, 108, y, 17, align="end", fill=PALE, font_weight=700)
