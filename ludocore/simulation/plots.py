"""Drawing the report of a simulation with matplotlib."""

from typing import Any

from ludocore.loading.files import FilePath
from ludocore.loading.plot_files import check_plot_path, save_figure
from ludocore.simulation.statistics import Mean, Rate, Spread

_MOST_BARS = 30
_DASHES = ("-", "--", ":", "-.")


def draw(
    path: FilePath,
    title: str,
    bots: list[Rate],
    seats: list[Rate],
    lengths: Spread,
    scores: dict[str, Spread],
    payoffs: list[Mean],
    seat_payoffs: list[Mean],
) -> None:
    """Save charts in one file: wins and any payoffs by bot and by seat, lengths and scores."""
    check_plot_path(path)
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    # Without this, a name with dollar signs would be read as a formula.
    with rc_context({"text.parse_math": False}):
        rows = 3 if payoffs else 2
        figure = Figure(figsize=(10, 3.5 * rows), layout="constrained")
        figure.suptitle(title)
        axes = figure.subplots(rows, 2)
        _draw_rates(axes[0, 0], "Wins by bot", bots)
        _draw_rates(axes[0, 1], "Wins by seat", seats)
        _draw_histograms(axes[1, 0], "Moves per game", {"": lengths})
        _draw_histograms(axes[1, 1], "Score", scores)
        if payoffs:
            _draw_means(axes[2, 0], "Payoff by bot", payoffs)
            _draw_means(axes[2, 1], "Payoff by seat", seat_payoffs)
        save_figure(figure, path)


def _draw_rates(axes: Any, title: str, rates: list[Rate]) -> None:
    below = [100 * max(0, rate.rate - rate.low) for rate in rates]
    above = [100 * max(0, rate.high - rate.rate) for rate in rates]
    widths = [100 * rate.rate for rate in rates]
    axes.barh([rate.name for rate in rates], widths, xerr=[below, above], capsize=4)
    axes.set(title=title, xlim=(0, 100), xlabel="% of games, with the 95% interval")
    axes.invert_yaxis()


def _draw_means(axes: Any, title: str, means: list[Mean]) -> None:
    errors = [0 if each.high is None else each.high - each.mean for each in means]
    axes.barh([each.name for each in means], [each.mean for each in means], xerr=errors, capsize=4)
    axes.set(title=title, xlabel="mean payoff, with the 95% interval")
    axes.invert_yaxis()


def _draw_histograms(axes: Any, title: str, spreads: dict[str, Spread]) -> None:
    least = min(spread.least for spread in spreads.values())
    most = max(spread.most for spread in spreads.values())
    width = (most - least) // _MOST_BARS + 1
    edges = [edge - 0.5 for edge in range(least, most + width + 1, width)]
    for number, (name, spread) in enumerate(spreads.items()):
        style = {"histtype": "step", "linestyle": _DASHES[number % 4], "linewidth": 2}
        counts = spread.counts
        axes.hist(list(counts), edges, weights=list(counts.values()), label=name, **style)
    axes.set(title=title, ylabel="games")
    if len(spreads) > 1:
        axes.legend()
