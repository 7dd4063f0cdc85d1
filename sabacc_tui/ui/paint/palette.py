"""From a theme's roles to the styles that one terminal can show.

An ink or a paper is a role such as `accent`, or a `mix` of two. An ink may add `bold`, `underline` or `reverse`.
"""

from rich.color import Color, blend_rgb
from rich.style import Style
from textual.theme import Theme as TextualTheme

from sabacc_tui.storage.themes import Theme
from sabacc_tui.ui.paint.terminal import Glyphs, Terminal

# With 16 colours a theme can only choose dark or light: the nearest colours to its own would be unreadable.
_SIXTEEN = {
    "background panel felt card": ("black", "bright_white"),
    "text": ("bright_white", "black"),
    "muted": ("white", "bright_black"),
    "line": ("bright_black", "bright_black"),
    "accent": ("bright_yellow", "blue"),
    "good staves": ("bright_green", "green"),
    "bad sabers": ("bright_red", "red"),
    "shift flasks": ("bright_cyan", "cyan"),
    "coins": ("bright_yellow", "black"),
    "faces": ("bright_magenta", "magenta"),
    "rail": ("green", "green"),
    "card_back": ("red", "red"),
}
_QUIET_PAPERS = ("background", "panel", "felt", "card")


def mix(base: str, other: str, amount: float) -> str:
    """`base` moved towards `other`, which may be a role or a `#1d4a38`. With few colours it is `base`."""
    return f"{base}>{other}@{amount:.2f}"


class Palette:
    def __init__(self, theme: Theme, terminal: Terminal) -> None:
        self.theme = theme
        self.terminal = terminal
        self.dark = sum(Color.parse(theme.colours["background"]).get_truecolor()) < 384
        self.shaded = terminal.colours in ("true", "256")
        self.has_blocks = terminal.glyphs is Glyphs.ALL
        # Whether pictures can be drawn in half-blocks of any colour.
        self.has_pixels = self.shaded and self.has_blocks
        side = 0 if self.dark else 1
        self._sixteen = {role: pair[side] for roles, pair in _SIXTEEN.items() for role in roles.split()}
        self._styles: dict[tuple[str, str], Style] = {}
        self._look = (*theme.colours.items(), theme.mark, terminal)

    # Equal by looks, so that all the players on a server share the cached backdrops.
    def __eq__(self, other: object) -> bool:
        return isinstance(other, Palette) and self._look == other._look

    def __hash__(self) -> int:
        return hash(self._look)

    def style(self, ink_on_paper: tuple[str, str]) -> Style:
        if (style := self._styles.get(ink_on_paper)) is None:
            style = self._styles[ink_on_paper] = self._style(*ink_on_paper)
        return style

    def _style(self, ink: str, paper: str) -> Style:
        colour, *marks = ink.split()
        style = Style.parse(" ".join(marks))
        if self.terminal.colours == "none":
            solid = _base(paper) not in _QUIET_PAPERS
            return style + Style(reverse=solid or None, dim=_base(colour) in ("muted", "line") or None)
        return style + Style(color=self._colour(colour), bgcolor=self._colour(paper))

    def _colour(self, name: str) -> Color:
        if not self.shaded:
            return Color.parse(self._sixteen[_base(name)])
        if ">" not in name:
            return Color.parse(self.theme.colours.get(name, name))
        base, _, rest = name.rpartition(">")
        other, amount = rest.split("@")
        start, end = (self._colour(role).get_truecolor() for role in (base, other))
        return Color.from_triplet(blend_rgb(start, end, float(amount)))

    def textual_theme(self, name: str) -> TextualTheme:
        """The same colours for Textual's own widgets."""

        def css(role: str) -> str:
            return self.theme.colours[role] if self.shaded else f"ansi_{self._sixteen[role]}"

        return TextualTheme(
            name,
            primary=css("accent"),
            secondary=css("line"),
            foreground=css("text"),
            background=css("background"),
            surface=css("panel"),
            panel=css("panel"),
            dark=self.dark,
            ansi=not self.shaded,
            variables={"ansi-background": "ansi_black", "ansi-foreground": "ansi_white"},
        )


def _base(name: str) -> str:
    return name.partition(">")[0]
