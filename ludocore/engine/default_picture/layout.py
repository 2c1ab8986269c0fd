"""Arranging blocks in rows on a wide screen, as panels that a phone can stack."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from ludocore.engine.pictures import Picture

WIDTH = 880
PANEL = 424
"""The width of a panel that fills a phone's screen. Two of them fit side by side in `WIDTH`."""
_GAP = 6
# A phone puts narrower panels beside each other.
_ALONE = PANEL


class Block(NamedTuple):
    """Something to draw, given its top left corner in the whole picture.

    A card slides from one block to another only if both give its position in the same coordinates.
    """

    width: float
    height: float
    draw: Callable[[float, float], None]
    alone: bool = False
    """Whether a phone shows this block's panel in a row of its own, however narrow the block is."""


def lines(blocks: Iterable[Block], width: float, gap: float) -> list[list[Block]]:
    """Break blocks into lines of at most this width."""
    found: list[list[Block]] = []
    for block in blocks:
        if found and sum(each.width + gap for each in found[-1]) + block.width <= width:
            found[-1].append(block)
        else:
            found.append([block])
    return found


def beside(blocks: Sequence[Block], gap: float, *, top: bool = False) -> Block:
    """Join blocks from left to right, aligned in the middle or at the top."""
    width = sum(block.width + gap for block in blocks) - gap
    height = max(block.height for block in blocks)

    def draw(x: float, y: float) -> None:
        for block in blocks:
            block.draw(x, y if top else y + (height - block.height) / 2)
            x += block.width + gap

    return Block(width, height, draw)


def stacked(blocks: Sequence[Block], gap: float = 0) -> Block:
    """Join blocks from top to bottom, each in the middle."""
    width = max((block.width for block in blocks), default=0)

    def draw(x: float, y: float) -> None:
        for block in blocks:
            block.draw(x + (width - block.width) / 2, y)
            y += block.height + gap

    return Block(width, max(0, sum(block.height + gap for block in blocks) - gap), draw)


def packed(blocks: Iterable[Block], gap: float, *, top: bool = False) -> list[Block]:
    """Join blocks into as few as possible that each take the whole width of a phone."""
    return [
        beside(line, gap, top=top)._replace(alone=True) for line in lines(blocks, PANEL - 4, gap)
    ]


def section(drawing: Picture, blocks: Iterable[Block], gap: float = _GAP) -> Block:
    """Make each block a panel, and arrange the panels in rows."""

    def panel(block: Block) -> Block:
        def draw(x: float, y: float) -> None:
            width = max(block.width, _ALONE * block.alone)
            left = x - (width - block.width) / 2
            with drawing.panel(left, y, width, block.height), drawing.group(-left, -y):
                block.draw(x, y)

        return block._replace(draw=draw)

    rows = lines(map(panel, blocks), WIDTH, gap)
    return stacked([beside(row, gap, top=True) for row in rows], 2)
