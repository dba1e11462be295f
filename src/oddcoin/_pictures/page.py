"""A figure as one HTML file that needs nothing else."""

from itertools import pairwise

from oddcoin._pictures.figure import Figure
from oddcoin._pictures.palette import COIN, FILLS


def page(figure: Figure) -> str:
    """The page on which a reader clicks through the outcomes, or unfolds the tree."""
    from jinja2 import Environment, PackageLoader, StrictUndefined

    templates = Environment(
        loader=PackageLoader("oddcoin._pictures"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        undefined=StrictUndefined,
    )
    return templates.get_template("page.html").render(
        figure=figure,
        facts=dict(figure.facts),
        closings=_closings(figure),
        outcomes=figure.scale.words,
        fills=FILLS | {"coin": COIN},
    )


def _closings(figure: Figure) -> list[int]:
    """How many subtrees end with each item. Counting them spares the template a deep recursion."""
    depths = [len(item.path) for item in figure.items]
    return [max(depth - following, 0) for depth, following in pairwise([*depths, 0])]
