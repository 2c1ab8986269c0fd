"""Drawing a review with matplotlib."""

from typing import TYPE_CHECKING, Any

from ludocore.engine.translation import gettext, gettext_noop
from ludocore.loading.files import FilePath
from ludocore.loading.plot_files import check_plot_path, save_figure

if TYPE_CHECKING:
    from ludocore.review.report import Review

_DASHES = ("-", "--", ":", "-.")
_TITLES = {
    "evaluation": gettext_noop("Match {id} ({game}), in points of the game's evaluation"),
    "payoff": gettext_noop("Match {id} ({game}), in expected payoff"),
}


def draw(review: "Review", path: FilePath) -> None:
    """Save three charts in one file: the standings, and each turn's loss and luck."""
    check_plot_path(path)
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    # Without this, a name with dollar signs would be read as a formula.
    with rc_context({"text.parse_math": False}):
        figure = Figure(figsize=(10, 8), layout="constrained")
        figure.suptitle(gettext(_TITLES[review.unit], id=review.id, game=review.game))
        course, loss, luck = figure.subplots(3, 1, sharex=True, height_ratios=[2, 1, 1])
        for axes in (course, loss, luck):
            for turn in review.turning_points:
                axes.axvspan(turn.first_ply - 1, turn.last_ply, color="0.9", zorder=0)
        _draw_course(course, review)
        loss.sharey(luck)
        loss.set_title(gettext("What each turn lost by its decisions, given what the player knew"))
        loss.set_ylabel(gettext("loss"))
        luck.set_title(gettext("What each turn's rolls and draws gave or took"))
        _draw_bars(loss, review, "loss")
        _draw_bars(luck, review, "luck")
        luck.set(xlabel=gettext("ply"), ylabel=gettext("luck"))
        luck.xaxis.get_major_locator().set_params(integer=True)
        save_figure(figure, path)


def _draw_course(axes: Any, review: "Review") -> None:
    plies = [0, *(turn.last_ply for turn in review.turns)]
    standings = [review.start, *(turn.standings for turn in review.turns)]
    marks = []
    for seat, player in enumerate(review.players):
        values = [each[player] for each in standings]
        marks += axes.plot(plies, values, _DASHES[seat % len(_DASHES)], color=f"C{seat}")
    shading = axes.patches[:1]
    axes.legend([*marks, *shading], review.players + [gettext("turning point")] * len(shading))
    axes.axhline(0, color="grey", linewidth=0.5)
    axes.set_title(gettext("How each player stands, with every secret known"))
    axes.set_ylabel(gettext("standing"))


def _draw_bars(axes: Any, review: "Review", figure: str) -> None:
    turns = review.turns
    axes.bar(
        [turn.first_ply - 1 for turn in turns],
        [getattr(turn, figure) for turn in turns],
        [0.9 * (turn.last_ply - turn.first_ply + 1) for turn in turns],
        align="edge",
        color=[f"C{review.players.index(turn.player)}" for turn in turns],
    )
    axes.axhline(0, color="grey", linewidth=0.5)
