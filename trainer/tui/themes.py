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
    background="#181b22",
    surface="#222631",
    line="#363c4b",
    muted="#8b93a7",
    foreground="#dde1ea",
    red="#f08c8c",
    green="#8fd19e",
    yellow="#e8c57c",
    blue="#85b4f2",
    magenta="#c9a2ec",
    cyan="#7fd0d4",
)
LIGHT = Palette(
    background="#fbfaf7",
    surface="#f0eee8",
    line="#d9d6cd",
    muted="#6b6f7a",
    foreground="#262a33",
    red="#b8323a",
    green="#23773c",
    yellow="#916400",
    blue="#245fb8",
    magenta="#8544b5",
    cyan="#13757d",
)
THEMES = {"dark": DARK.theme("dark"), "light": LIGHT.theme("light")}
