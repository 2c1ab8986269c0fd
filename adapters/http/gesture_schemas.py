"""The schemas of the route that turns a gesture into proposed moves."""

from typing import Any

from marshmallow import ValidationError, fields, post_load

from ...engine.gestures import Gesture
from .request_schemas import PlayerQuery, about
from .response_schemas import Offer, _count, _Extensible, _list, _maybe, _text


def _number(description: str) -> fields.Float:
    return fields.Float(required=True, metadata=about(description))


class GestureQuery(PlayerQuery):
    part = _list(fields.String(), "A part of the picture that you picked. Repeat it for each part.")
    x = _number("The first coordinate of the point, on the picture's plane.")
    y = _number("The second coordinate of the point.")
    over = fields.String(load_default=None, metadata=about("The part that lies at the point."))
    dragged = fields.Boolean(
        load_default=False, metadata=about("Whether you dragged to the point instead of clicking.")
    )
    slider = fields.List(
        fields.String(),
        load_default=list,
        metadata=about("A slider that you moved, as in `pitch:5`. Repeat it for each slider."),
    )

    @post_load
    def _with_gesture(self, query: dict[str, Any], **_: Any) -> dict[str, Any]:
        settings = [setting.rpartition(":") for setting in query["slider"]]
        try:
            sliders = {name: float(value) for name, _, value in settings}
        except ValueError:
            raise ValidationError("Not a name, a colon and a number.", "slider") from None
        point = query["x"], query["y"]
        gesture = Gesture(query["part"], point, query["over"], query["dragged"], sliders)
        return {"gesture": gesture, "player": query.get("player")}


class Slider(_Extensible):
    name = _text("The name to send in the parameter `slider`.")
    label = _text("The text to show beside the slider.")
    value = _number("The value in this move.")
    least = _number("The lowest value.")
    most = _number("The highest value.")
    step = _number("The difference between two neighbouring values.")


class _Previewed(_Extensible):
    preview = _text("SVG elements to draw beside the picture's plane, or null.", null=True)
    sliders = _list(Slider, "The numbers of the move that you can adjust.")


class ProposedMove(Offer, _Previewed):
    pass


class RefusedProposal(_Previewed):
    reason = _text("Why the rules refuse the move.")


class Proposals(_Extensible):
    version = _count("The version of the match at which these moves are legal.")
    moves = _list(ProposedMove, "The legal moves that the gesture may mean, most likely first.")
    refused = _maybe(
        RefusedProposal,
        "The move that your sliders made illegal, or the most likely move if none is legal.",
    )
