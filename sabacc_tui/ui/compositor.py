"""Whole parts of a screen as escape codes, for when a layout has changed."""

import re
from collections.abc import Iterable, Mapping
from itertools import groupby

from textual.geometry import Region, Size
from textual.widget import Widget

from sabacc_tui.ui.paint.codes import move_to


class Encoding(Widget):
    """A widget that may know a quicker way to its escape codes than through Textual's strips."""

    def render_codes(self, crop: Region) -> list[str]:
        return _render_codes(self, crop)


def _render_codes(widget: Widget, crop: Region) -> list[str]:
    return [strip.render(widget.app.console) for strip in widget.render_lines(crop)]


def compose(widgets: Mapping[Widget, tuple[Region, Region]], dirty: Iterable[Region], size: Size) -> str:
    """The codes for what shows of each widget, front first, on the rows where it is dirty.

    Textual would render every container too, and cut up its lines, only to find them covered.
    """
    # For each row, its columns as the bits of a number.
    stale, bare = [0] * size.height, [_columns(size.region)] * size.height
    for region in dirty:
        region = region.intersection(size.region)
        for y in region.line_range:
            stale[y] |= _columns(region)
    lines: list[tuple[int, int, str]] = []
    for widget, (region, clip) in widgets.items():
        seen = region.intersection(clip).intersection(size.region)
        columns, y = _columns(seen), seen.y
        for showing, alike in groupby(
            bare[y] & columns if bare[y] & columns & stale[y] else 0 for y in seen.line_range
        ):
            height = len(list(alike))
            for run in re.finditer("1+", f"{showing:b}"[::-1]):
                crop = Region(run.start() - region.x, y - region.y, len(run[0]), height)
                codes = widget.render_codes(crop) if isinstance(widget, Encoding) else _render_codes(widget, crop)
                lines += ((row, run.start(), line) for row, line in enumerate(codes, y))
            y += height
        bare[seen.y : seen.bottom] = [row & ~columns for row in bare[seen.y : seen.bottom]]
    return "".join(move_to(x, y) + line for y, x, line in sorted(lines))


def _columns(region: Region) -> int:
    return (1 << region.width) - 1 << region.x
