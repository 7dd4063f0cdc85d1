"""A grid of cells to draw on. Text goes in as text: nothing here reads markup."""

import re
from collections.abc import Callable, Iterable
from itertools import compress, count, groupby, islice
from operator import ne

import rich.cells
from rich.segment import Segment
from textual.geometry import Region

from sabacc_tui.text import unjoined
from sabacc_tui.ui.paint.palette import Palette, mix

Span = tuple[str, str]
Action = Callable[[], object]
Row = tuple[list[str], list[str], list[str]]
# A column, a row, a letter one cell wide, its ink, and its paper unless that stays.
Cell = tuple[int, int, str, str, str | None]

LIGHT, HEAVY, DOUBLE = "╭─╮│╰╯", "┏━┓┃┗┛", "╔═╗║╚╝"
# A gap this narrow costs less to send again than to jump over.
_BRIDGE = 4


def cell_len(text: str) -> int:
    return len(text) if text.isascii() else rich.cells.cell_len(unjoined(text))


def fit(text: str, width: int) -> str:
    if cell_len(text) <= width:
        return text
    if width <= 0:
        return ""
    kept = rich.cells.set_cell_size(unjoined(text), width - 1).rstrip()
    return text[: len(kept)] + "…"


def _chopped(word: str, width: int) -> list[str]:
    letters = iter(word)
    return ["".join(islice(letters, len(piece))) for piece in rich.cells.chop_cells(unjoined(word), width)]


def wrap(text: str, width: int) -> list[str]:
    lines: list[str] = []
    for paragraph in text.split("\n"):
        line = ""
        for word in paragraph.split(" "):
            for piece in _chopped(word, max(width, 2)) if len(word) * 2 > width else [word]:
                if line and cell_len(line) + 1 + cell_len(piece) > width:
                    lines.append(line)
                    line = ""
                line = f"{line} {piece}" if line else piece
        lines.append(line)
    return lines


def span_width(spans: Iterable[Span]) -> int:
    return sum(cell_len(text) for text, _ in spans)


def _cells(text: str) -> list[str]:
    """One item a cell: a wide letter is followed by an empty item, and accents ride on their letter."""
    if text.isascii() or (max(text) < "\u2800" and cell_len(text) == len(text)):
        return list(text)
    cells: list[str] = []
    for letter in text:
        if width := cell_len(letter):
            cells += [letter, ""][:width]
        elif cells:
            cells[-1 if cells[-1] else -2] += letter
    return cells


class Canvas:
    def __init__(self, width: int, height: int, palette: Palette, paper: str = "background") -> None:
        self.width, self.height, self.palette = width, height, palette
        self.rows: list[Row] = [([" "] * width, ["text"] * width, [paper] * width) for _ in range(height)]
        self.hot_spots: list[tuple[Region, Action]] = []
        # Where each player is pictured or named, by id. The pane decides what a click there does.
        self.portrayed: list[tuple[Region, str]] = []
        self._x = self._y = 0
        self._clip = Region(0, 0, width, height)

    def window(self, x: int, y: int, width: int, height: int) -> "Canvas":
        """A part of this canvas, with its own origin, that can't be drawn outside of."""
        window = Canvas.__new__(Canvas)
        window.palette, window.rows, window.hot_spots = self.palette, self.rows, self.hot_spots
        window.portrayed = self.portrayed
        window.width, window.height, window._x, window._y = width, height, self._x + x, self._y + y
        window._clip = self._clip.intersection(Region(window._x, window._y, width, height))
        return window

    def put(self, x: int, y: int, text: str, ink: str = "text", paper: str | None = None) -> int:
        """Returns the column after the text."""
        cells = _cells(text)
        left, top, clip_width, clip_height = self._clip
        start, row = x + self._x, y + self._y
        first, last = max(start, left), min(start + len(cells), left + clip_width)
        if top <= row < top + clip_height and first < last:
            letters, inks, papers = self.rows[row]
            shown = cells[first - start : last - start]
            # Half of a wide letter, ours or one underneath, becomes a space.
            shown[0] = shown[0] or " "
            if last - start < len(cells) and not cells[last - start]:
                shown[-1] = " "
            if not letters[first]:
                letters[first - 1] = " "
            if last < len(letters) and not letters[last]:
                letters[last] = " "
            letters[first:last] = shown
            inks[first:last] = [ink] * (last - first)
            if paper:
                papers[first:last] = [paper] * (last - first)
        return x + len(cells)

    def stamp(self, x: int, y: int, cells: Iterable[Cell]) -> None:
        """As `put` for each, but several times as fast."""
        left, top, width, height = self._clip
        for across, down, letter, ink, paper in cells:
            column, row = self._x + x + across, self._y + y + down
            if left <= column < left + width and top <= row < top + height:
                letters, inks, papers = self.rows[row]
                if "" in letters[column : column + 2]:
                    self.put(x + across, y + down, letter, ink, paper)
                else:
                    letters[column], inks[column], papers[column] = letter, ink, paper or papers[column]

    def write(self, x: int, y: int, *spans: Span, paper: str | None = None) -> int:
        for text, ink in spans:
            x = self.put(x, y, text, ink, paper)
        return x

    def centre(self, y: int, *spans: Span, paper: str | None = None) -> int:
        """Returns the column where the text starts."""
        if len(spans) == 1:
            spans = ((fit(spans[0][0], self.width), spans[0][1]),)
        x = max((self.width - span_width(spans) + 1) // 2, 0)
        self.write(x, y, *spans, paper=paper)
        return x

    def right(self, end: int, y: int, *spans: Span) -> int:
        """Returns the column where the text starts."""
        x = end - span_width(spans)
        self.write(x, y, *spans)
        return x

    def paragraph(self, y: int, text: str, ink: str = "text") -> int:
        """Returns the row after the text."""
        for line in wrap(text, self.width):
            self.put(0, y, line, ink)
            y += 1
        return y

    def flow(self, y: int, *spans: Span) -> int:
        """Spans, wrapped between words. What the last row can't hold is cut. Returns the row after them."""
        x = 0
        for text, ink in spans:
            if x + cell_len(text.rstrip()) <= self.width:
                x = self.put(x, y, text, ink)
                continue
            words = re.findall(r" *[^ ]+ *", text)
            for place, word in enumerate(words):
                if x and x + cell_len(word.rstrip()) > self.width and y + 1 < self.height:
                    x, y = 0, y + 1
                if y + 1 >= self.height:
                    x = self.put(x, y, fit("".join(words[place:]), self.width - x), ink)
                    break
                x = self.put(x, y, word, ink)
        return y + 1

    def fill(self, paper: str) -> None:
        for y in range(self.height):
            self.put(0, y, " " * self.width, "text", paper)

    def repaper(self, paper: str) -> None:
        """Change what lies behind the letters that are here."""
        left, top, width, height = self._clip
        for _, _, papers in self.rows[top : top + height]:
            papers[left : left + width] = [paper] * width

    def veil(self, amount: float) -> None:
        """Fade what is here towards the background."""
        left, top, width, height = self._clip
        for _, inks, papers in self.rows[top : top + height]:
            for x in range(left, left + width):
                inks[x] = mix(inks[x].split()[0], "background", amount) if self.palette.shaded else "muted"
                papers[x] = mix(papers[x], "background", amount) if self.palette.shaded else "background"

    def frame(self, title: str = "", ink: str = "line", edges: str = LIGHT, title_ink: str = "accent bold") -> "Canvas":
        """Draw a border, and return the inside with a column of margin."""
        top_left, across, top_right, down, bottom_left, bottom_right = tuple(edges)
        self.put(0, 0, top_left + across * (self.width - 2) + top_right, ink)
        for y in range(1, self.height - 1):
            self.put(0, y, down, ink)
            self.put(self.width - 1, y, down, ink)
        self.put(0, self.height - 1, bottom_left + across * (self.width - 2) + bottom_right, ink)
        if title:
            self.put(2, 0, f" {fit(title, self.width - 6)} ", title_ink)
        return self.window(2, 1, self.width - 4, self.height - 2)

    def paste(self, picture: "Canvas") -> None:
        """Start from a picture of the same size, so that a backdrop is worked out only once."""
        self.rows[:] = [(letters[:], inks[:], papers[:]) for letters, inks, papers in picture.rows]

    def copy(self, picture: "Canvas") -> None:
        """Lay a picture over the top left corner. Unlike `paste`, it works in a window."""
        x, y, width, height = Region(self._x, self._y, picture.width, picture.height).intersection(self._clip)
        start = x - self._x
        for row in range(y, y + height):
            for mine, theirs in zip(self.rows[row], picture.rows[row - self._y], strict=True):
                mine[x : x + width] = theirs[start : start + width]

    def on_click(self, action: Action, x: int = 0, y: int = 0, width: int | None = None, height: int = 1) -> None:
        spot = Region(self._x + x, self._y + y, self.width if width is None else width, height)
        self.hot_spots.append((self._clip.intersection(spot), action))

    def cells(self, y: int, start: int, end: int) -> Row:
        letters, inks, papers = self.rows[y]
        return letters[start:end], inks[start:end], papers[start:end]

    def portrays(self, player: str) -> None:
        self.portrayed.append((self._clip, player))

    def segments(self, y: int, start: int, end: int) -> list[Segment]:
        letters, inks, papers = self.rows[y]
        segments = []
        for ink_on_paper, run in groupby(zip(inks[start:end], papers[start:end], strict=True)):
            stop = start + len(list(run))
            segments.append(Segment(unjoined("".join(letters[start:stop])), self.palette.style(ink_on_paper)))
            start = stop
        return segments

    def changes(self, before: "Canvas") -> list[tuple[int, int, int]]:
        """Each run of changed cells: its row, its first column and the column after it."""
        runs: list[tuple[int, int, int]] = []
        for y, (row, old) in enumerate(zip(self.rows, before.rows, strict=True)):
            if row == old:
                continue
            letters = row[0]
            for x in compress(count(), map(ne, zip(*row, strict=True), zip(*old, strict=True))):
                # Both halves of a wide letter go together.
                start, end = x if letters[x] else x - 1, x + 2 if letters[x + 1 : x + 2] == [""] else x + 1
                if runs and runs[-1][0] == y and start - runs[-1][2] < _BRIDGE and row[2][start] == row[2][start - 1]:
                    start = runs.pop()[1]
                runs.append((y, start, end))
        return runs
