"""Copying into an `add` the sheets that it names."""

from msgspec.structs import replace

from nightfray.rules.core import text
from nightfray.rules.core.commands import Command
from nightfray.rules.core.edition import Edition
from nightfray.rules.core.state import State


def with_sheets(command: Command, edition: Edition, state: State) -> Command:
    if command.verb != "add" or command.sheets or not (command.has("like") or command.has("party")):
        return command
    like = command.word("like") or command.word("name")
    for who in state.combatants.values():
        if who.name.casefold() == like.casefold():
            return replace(command, sheets=(who.sheet,))
    raise text.unknown("sheet", like, state.combatants)
