"""A character as they would stand on joining a fight."""

from nightfray.rules.core.combatant import Combatant
from nightfray.rules.core.commands import Command
from nightfray.rules.core.decide import decide
from nightfray.rules.core.evolve import evolve_all
from nightfray.rules.core.state import State
from nightfray.rules.editions import edition_named
from nightfray.tui.importers.words import WOUNDS
from nightfray.tui.store.character import Character


def arriving(character: Character) -> Combatant:
    """The rules are asked, so that no importer has its own idea of a track's size."""
    edition, sheet = edition_named(character.rules), character.sheet
    state = State(edition.defaults)
    add = Command("add", options={"name": sheet.name}, sheets=(sheet,))
    return next(iter(evolve_all(state, decide(edition, state, add)).combatants.values()))


def surprises(character: Character) -> list[str]:
    """Where the fight will differ from the file, or begin badly."""
    who, given = arriving(character), character.sheet.condition
    notes = [
        f"{given[key]} {key} is more than they can hold; a fight begins with {who.stock(key)}"
        for key in ("blood", "willpower")
        if given.get(key, 0) > who.stock(key)
    ]
    if (wounds := sum(given.get(harm, 0) for harm in WOUNDS)) >= who.health.size:
        notes.append(f"{wounds} levels of damage fill all {who.health.size} boxes of Health")
    if who.vampire and given.get("blood") == 0:
        notes.append("the blood pool is empty")
    if character.sheet.traits.get("willpower") == 0:
        notes.append("Willpower is 0, as on a sheet that is not filled in")
    return notes
