"""What holds for the whole table: light, notes, house rules and who rolls the dice."""

from nightfray.rules.core import limits
from nightfray.rules.core.errors import Invalid
from nightfray.rules.core.events import HouseRuled, SceneSet
from nightfray.rules.core.fight import Fight
from nightfray.rules.core.gear import Armory
from nightfray.rules.core.house import read_settings, spell
from nightfray.rules.core.text import listed

_MODES = {
    "auto": "The program rolls all dice.",
    "players": "Players roll their own dice.",
    "manual": "Every roll is typed in.",
}


def scene(fight: Fight) -> None:
    command = fight.command
    if not command.options:
        raise Invalid("say scene dark, scene light or scene title=NAME")
    if light := command.word("light"):
        fight.change(SceneSet("light", light))
        fight.announce("Darkness falls." if light == "dark" else "There is light.")
    if command.has("title"):
        fight.change(SceneSet("title", command.word("title")[: limits.NAME]))
        fight.whisper(f"The fight is called {fight.state.scene.get('title', 'nothing')}.")


def note(fight: Fight) -> None:
    kind = "Private note" if fight.command.has("private") else "Note"
    fight.announce(f"{kind}: {fight.command.word('text')}", tone="note")


def mode(fight: Fight) -> None:
    fight.change(SceneSet("dice", fight.command.word("mode")))
    fight.whisper(_MODES[fight.command.word("mode")])


def house(fight: Fight) -> None:
    command = fight.command
    filed = command.house.settings if command.house else {}
    settings = read_settings(fight.edition.settings, filed | command.options)
    armory = command.house.armory if command.house else Armory()
    gear = [*armory.weapons, *armory.armor, *armory.shields]
    if not settings and not gear:
        raise Invalid("say which house rule, as in: house confirm_kills=false")
    fight.change(HouseRuled(settings, armory))
    rules = {setting.name: setting.rule for setting in fight.edition.settings}
    for name, value in settings.items():
        fight.announce(f"House rule: {name} is now {spell(value)}.", tone="note", rule=rules[name])
    if gear:
        fight.whisper(f"House gear: {listed(gear)}.", tone="note")
