"""A theme: twelve colors, and the look that they give each named style."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from importlib import resources
from typing import Any

from rich.color import Color, ColorParseError
from rich.style import Style

VERSION = 1
BUILT_IN = ("gothic", "parchment", "high-contrast", "terminal")
# Each style's color and its weight. The weights are what is left where there is no color.
_STYLES = {
    "dim": ("dim", ""),
    "border": ("border", ""),
    "strong": ("", "bold"),
    "heading": ("accent", "bold"),
    "round": ("accent", "bold"),
    "title": ("text", "bold"),
    "key": ("gold", "bold"),
    "outcome": ("text", "bold"),
    "wound": ("blood", "bold"),
    "note": ("text", "italic"),
    "warning": ("gold", ""),
    "error": ("blood", "bold"),
    "hit": ("good", ""),
    "ten": ("gold", "bold"),
    "one": ("blood", "bold"),
    "hunger": ("blood", ""),
    "flag": ("gold", ""),
    "acting": ("gold", "bold"),
    "side0": ("ally", ""),
    "side1": ("foe", ""),
    "side2": ("third", ""),
    "struck": ("dim", "strike"),
    "changed": ("", "underline"),
    "cursor": ("", "reverse"),
}


class BadTheme(ValueError):
    def __init__(self, key: str, cause: str) -> None:
        super().__init__(cause)
        self.key = key


@dataclass(frozen=True)
class Palette:
    name: str
    about: str
    dark: bool
    colors: Mapping[str, str]

    @property
    def native(self) -> bool:
        """It leaves the background to the terminal."""
        return self.colors["background"] == "default"

    @cached_property
    def _made(self) -> dict[str, Style]:
        return {}

    def style(self, names: str) -> Style:
        if names not in self._made:
            base = Style(color=self._color("text"), bgcolor=self._color("background"))
            self._made[names] = Style.chain(base, *map(self._one, names.split()))
        return self._made[names]

    def _color(self, role: str) -> str | None:
        color = self.colors.get(role, "default")
        return None if color == "default" else color

    def _one(self, name: str) -> Style:
        if name == "selected":
            band = self._color("selection")
            return Style(bgcolor=band) if band else Style(bold=True)
        role, weight = _STYLES.get(name, ("", ""))
        faint = role == "dim" and not self._color("dim")
        return Style.parse(weight or "none") + Style(color=self._color(role), dim=faint or None)


def built_in(name: str) -> Palette:
    table = tomllib.loads(resources.files(__package__).joinpath(f"{name}.toml").read_text("utf-8"))
    return Palette(name, table["about"], table["dark"], table["colors"])


def colorless() -> Palette:
    return Palette("no-color", "", True, {"background": "default"})


def read_palette(name: str, table: dict[str, Any]) -> Palette:
    """A user's theme. What it leaves out comes from the theme that it is `like`."""
    table = {key.lower(): value for key, value in table.items()}
    for key in table.keys() - {"version", "about", "dark", "like", "colors"}:
        raise BadTheme(key, f"unknown key '{key}'; use version, about, dark, like and [colors]")
    if str(table.get("version", VERSION)) != str(VERSION):
        raise BadTheme("version", f"this Nightfray reads themes of version {VERSION}")
    if (like := str(table.get("like", BUILT_IN[0])).lower()) not in BUILT_IN:
        raise BadTheme("like", f"like must be one of {', '.join(BUILT_IN)}")
    base, typed = built_in(like), table.get("colors", {})
    if not isinstance(typed, dict):
        raise BadTheme("colors", "colors must be a table, written [colors]")
    colors = {role.lower(): _color(role, value, base) for role, value in typed.items()}
    dark = str(table.get("dark", base.dark)).lower() == "true"
    return Palette(name, str(table.get("about", "Your own")), dark, {**base.colors, **colors})


def _color(role: str, value: object, base: Palette) -> str:
    if role.lower() not in base.colors:
        raise BadTheme(role, f"unknown color '{role}'; the colors are {', '.join(base.colors)}")
    try:
        return Color.parse(str(value)).name
    except ColorParseError:
        raise BadTheme(role, f"'{value}' is no color; write #rrggbb, a name or default") from None
