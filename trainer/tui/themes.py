"""The light and dark palettes.

Each also defines the terminal's named colours, so Rich text styled `green`, `red`, `yellow`,
`blue` (the accent), `bright_black` (muted) or `black` (a rule) follows the theme without being
drawn again.
"""

from typing import NamedTuple

from rich.terminal_theme import TerminalTheme
from textual.color import Color
from textual.theme import Theme


class Palette(NamedTuple):
    background: str
    surface: str
    line: str
    muted: str
    foreground: str
    red: str
    green: str
    yellow: str
    blue: str
    magenta: str
    cyan: str

    def theme(self, name: str) -> Theme:
        variables = {
            "line": self.line,
            "muted": self.muted,
            "border": self.blue,
            "border-blurred": self.line,
            "scrollbar": self.line,
            "scrollbar-background": self.background,
            "block-cursor-background": self.line,
            "block-cursor-foreground": self.foreground,
            "block-cursor-blurred-background": self.line,
            "input-cursor-background": self.background,
            "input-cursor-foreground": self.foreground,
            "input-cursor-text-style": "reverse",
        }
        return Theme(
            name,
            primary=self.blue,
            secondary=self.cyan,
            accent=self.magenta,
            warning=self.yellow,
            error=self.red,
            success=self.green,
            foreground=self.foreground,
            background=self.background,
            surface=self.surface,
            panel=self.surface,
            dark=name == "dark",
            variables=variables,
        )

    def named_colours(self) -> TerminalTheme:
        background, _, line, muted, foreground, *hues = (Color.parse(each).rgb for each in self)
        normal, bright = [line, *hues, foreground], [muted, *hues, foreground]
        return TerminalTheme(background, foreground, normal, bright)


DARK = Palette(
    *("#181b22", "#222631", "#363c4b", "#8b93a7", "#dde1ea"),
    *("#f08c8c", "#8fd19e", "#e8c57c", "#85b4f2", "#c9a2ec", "#7fd0d4"),
)
LIGHT = Palette(
    *("#fbfaf7", "#f0eee8", "#d9d6cd", "#6b6f7a", "#262a33"),
    *("#b8323a", "#23773c", "#916400", "#245fb8", "#8544b5", "#13757d"),
)
