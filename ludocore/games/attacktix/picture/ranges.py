"""Declares what a player can do by pointing, and draws the range of each figure that is picked."""

from ludocore.engine import Picture, View, gettext, gettext_noop
from ludocore.games.attacktix.names import capitalised, figure_name, piece_name
from ludocore.games.attacktix.picture.cards import is_affordable
from ludocore.games.attacktix.picture.projection import MISSILE, PALE, Projection

# The prompts, by whether the picked piece may move, may attack and may have slid.
_PROMPTS = {
    (True, True, False): gettext_noop(
        "{piece}: pick a spot to go to or a target to attack, or drag from the figure to aim."
    ),
    (True, False, False): gettext_noop("{piece}: pick a spot or a piece to go to."),
    (False, True, False): gettext_noop("{piece}: pick a target, or drag from the figure to aim."),
    (False, True, True): gettext_noop(
        "{piece}: pick a target, drag from the figure to aim, or pick the spot that it slid to."
    ),
    (False, False, True): gettext_noop("{piece}: pick the spot that it slid to."),
}
# The prompts for a figure and a cannon or a flag, by whether the figure may haul and may fire.
_JOINT_PROMPTS = {
    (True, True): gettext_noop(
        "Pick a spot to haul {piece} to, at half speed, or a target. Drag from the cannon to aim."
    ),
    (True, False): gettext_noop("Pick a spot to haul {piece} to, at half speed."),
    (False, True): gettext_noop(
        "Pick a target for {piece}, or drag from it to aim. A longer drag aims higher."
    ),
}


def declare_gestures(drawing: Picture, view: View) -> None:
    if view["step"] == "scenery":
        for kind in view["scenery"]:
            with drawing.gesture([f"scenery:{kind}"], gettext("Pick a spot outside the zones.")):
                pass
    if view["step"] == "deploy":
        for key in view["figures"]:
            if is_affordable(view, key):
                _in_zone(drawing, f"figure:{key}", figure_name(view, key))
    for id in view["may_return"]:
        _in_zone(drawing, id, piece_name(view, id))
    for id in dict.fromkeys([*view["may_move"], *view["may_attack"], *view["may_slide"]]):
        _alone(drawing, view, id)
    for id in view["may_haul"] | view["gunners"]:
        loads, cannons = view["may_haul"].get(id, []), view["gunners"].get(id, [])
        for thing in dict.fromkeys([*loads, *cannons]):
            prompt = _JOINT_PROMPTS[thing in loads, thing in cannons]
            with drawing.gesture([id, thing], gettext(prompt, piece=piece_name(view, thing))):
                if thing in loads:
                    _speed(drawing, view, view["pieces"][id], hauling=True)


def _in_zone(drawing: Picture, part: str, name: str) -> None:
    with drawing.gesture([part], gettext("{piece}: pick a spot in your zone.", piece=name)):
        pass


def _alone(drawing: Picture, view: View, id: str) -> None:
    piece, scale = view["pieces"].get(id) or view["fallen"][id], Projection(view["table"])
    moves, attacks = id in view["may_move"], id in view["may_attack"]
    prompt = _PROMPTS[moves, attacks, not moves and id in view["may_slide"]]
    with drawing.gesture([id], gettext(prompt, piece=capitalised(piece_name(view, id)))):
        if moves:
            _speed(drawing, view, piece, hauling=piece["carries"] in view["may_haul"].get(id, ()))
        if attacks and piece["reach"]:
            x, y = scale.at((piece["x"], piece["y"]))
            far = (piece["width"] / 2 + piece["reach"]) * scale.unit
            drawing.shape(
                "circle", cx=x, cy=y, r=far, fill="none", stroke=MISSILE, stroke_dasharray=4
            )


def _speed(drawing: Picture, view: View, figure: View, *, hauling: bool) -> None:
    scale = Projection(view["table"])
    (x, y), far = scale.at((figure["x"], figure["y"])), figure["speed"] // (2 if hauling else 1)
    drawing.shape(
        "circle", cx=x, cy=y, r=far * scale.unit, fill=PALE, fill_opacity=0.07, stroke=PALE
    )
