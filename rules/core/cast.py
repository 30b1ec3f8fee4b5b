"""Bringing combatants into the fight, changing them, and taking them out."""

from msgspec.structs import replace

from nightfray.rules.core import engagement, limits, rounds, text
from nightfray.rules.core.combatant import Combatant
from nightfray.rules.core.errors import Invalid
from nightfray.rules.core.events import Joined, Left, Rewritten, Shown
from nightfray.rules.core.fight import Fight
from nightfray.rules.core.rewriting import rewrite
from nightfray.rules.core.sheet import Sheet
from nightfray.rules.core.traits import title

# Digits first; then capitals, since small letters are the screen's own keys.
LABELS = "1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ"
HABITS = ("cover", "dice", "usual")
_NOT_ON_THE_SHEET = ("name", "count", "like", "hidden", "together", "party", "gaps")


def add(fight: Fight) -> None:
    command = fight.command
    arrivals = [(name, sheet) for sheet in _sheets(fight) for name in _names(fight, sheet.name)]
    if len(fight.state.combatants) + len(arrivals) > limits.COMBATANTS:
        raise Invalid(f"a fight holds at most {limits.COMBATANTS} combatants")
    for name, sheet in arrivals:
        _join(fight, name, sheet)
        if command.has("together"):
            fight.remember(name, "group", arrivals[0][0])
    names = [name for name, _ in arrivals]
    fight.whisper(f"{text.listed(names)} {'joins' if len(names) == 1 else 'join'}.", *names)
    if gaps := command.word("gaps"):
        fight.warn(gaps)
    unplaced = [name for name in names if fight[name].place is None]
    if fight.round and not fight.state.ended:
        rounds.slot_in(fight, fight.edition.rounds.initiative(fight, unplaced))


def _sheets(fight: Fight) -> list[Sheet]:
    command = fight.command
    if command.has("party"):
        return list(command.sheets)
    name = check_name(command.word("name"))
    return [replace(command.sheets[0], name=name) if command.sheets else Sheet(name)]


def check_name(name: str) -> str:
    name = " ".join(text.clean(name).split())
    if not 0 < len(name) <= limits.NAME:
        raise Invalid(f"a name has 1 to {limits.NAME} characters")
    return name


def _names(fight: Fight, stem: str) -> list[str]:
    taken = {name.casefold() for name in fight.state.combatants}
    if not fight.command.has("count"):
        if stem.casefold() in taken:
            raise Invalid(f"{stem} is in the fight already; x1 adds a numbered one")
        return [stem]
    wanted = fight.command.number("count")
    numbered = (f"{stem}{number}" for number in range(1, len(taken) + wanted + 1))
    return [name for name in numbered if name.casefold() not in taken][:wanted]


def _join(fight: Fight, name: str, sheet: Sheet) -> None:
    used = {who.label for who in fight.state.combatants.values()}
    label = next((label for label in LABELS if label not in used), "")
    typed = {k: v for k, v in fight.command.options.items() if k not in _NOT_ON_THE_SHEET}
    sheet, rest = _rewritten(fight, replace(sheet, name=name), typed)
    if name in fight.state.combatants:
        raise Invalid(f"{name} is in the fight already")
    fight.change(Joined(Combatant(name, label, sheet, hidden=fight.command.has("hidden"))))
    fight.edition.sheets.outfit(fight, name)
    for fate in ("dead", "torpor"):
        fight.set_flag(name, fate, bool(sheet.condition.get(fate)))
    _set_the_rest(fight, name, rest)


def _rewritten(fight: Fight, sheet: Sheet, typed: dict[str, str]) -> tuple[Sheet, dict[str, str]]:
    """The sheet with what belongs on it, and the keys that belong to the fight instead."""
    in_fight = (*HABITS, "initiative", *fight.edition.sheets.resources)
    for key, value in typed.items():
        if key not in in_fight:
            armory = fight.state.house.armory
            sheet = rewrite(sheet, key, value, armory, any_trait=fight.command.force)
    return sheet, {key: value for key, value in typed.items() if key in in_fight}


def _set_the_rest(fight: Fight, name: str, typed: dict[str, str]) -> None:
    for key, value in typed.items():
        if key in HABITS:
            fight.remember(name, key, "" if value == "default" else value)
        elif key == "initiative":
            rounds.place_by_hand(fight, name, text.whole(value, key, -99, limits.NUMBER))
        elif not fight.edition.sheets.set_resource(fight, name, key, value):
            raise Invalid(f"{name} is a {fight[name].sheet.kind} and has no {key}")


def set_(fight: Fight) -> None:
    typed = fight.command.options
    if not typed:
        raise Invalid("say what to set, as in: set Ana melee=3")
    for name in fight.command.who:
        sheet, rest = _rewritten(fight, fight[name].sheet, typed)
        if sheet != fight[name].sheet:
            fight.change(Rewritten(name, sheet))
        _take_up_gear(fight, name)
        fight.edition.sheets.outfit(fight, name)
        _set_the_rest(fight, name, rest)
        changes = ", ".join(f"{title(key)} {value}".strip() for key, value in typed.items())
        fight.report(f"{name}: {changes}.", name)


def _take_up_gear(fight: Fight, name: str) -> None:
    """New gear has none of the old one's troubles."""
    if fight.command.has("weapon"):
        fight.unflag(name, "disarmed")
    if fight.command.has("armor"):
        fight.unflag(name, "armor-ruined")
    if fight.command.has("shield") and fight[name].stock("shield_damage"):
        fight.stock(name, "shield_damage", 0)


def remove(fight: Fight) -> None:
    was_acting = fight.state.acting in fight.command.who
    for name in fight.command.who:
        engagement.drop_out(fight, name)
        fight.announce(f"{name} leaves the fight.", name)
        fight.change(Left(name))
    if was_acting and fight.state.combatants:
        rounds.pass_turn(fight)


def reveal(fight: Fight) -> None:
    """A hidden combatant comes into view; one in view has their sheet laid open."""
    for name in fight.command.who:
        who = fight[name]
        opened = fight.command.has("sheet") or not who.hidden
        fight.change(Shown(name, hidden=False, revealed=opened or who.revealed))
        line = f"{name} appears." if who.hidden else f"{name}'s sheet is open to the players."
        fight.announce(line, name, rule="ST-SECRET")


def hide(fight: Fight) -> None:
    """The reverse of `reveal`, a step at a time."""
    for name in fight.command.who:
        who = fight[name]
        sheet_only = fight.command.has("sheet") or who.revealed
        fight.change(Shown(name, hidden=who.hidden or not sheet_only, revealed=False))
        what = f"{name}'s sheet" if sheet_only else name
        fight.whisper(f"{what} is hidden from the players.", name, rule="ST-SECRET")
