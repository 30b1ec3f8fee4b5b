"""The V5 round: initiative, declaring actions, and what an action brings to its roll."""

from nightfray.rules.core import actions, text
from nightfray.rules.core.combatant import Combatant, Place
from nightfray.rules.core.edition import RoundRules
from nightfray.rules.core.errors import Invalid
from nightfray.rules.core.fight import Fight
from nightfray.rules.core.modifiers import Modifier, flag_bonus, spell_out, total
from nightfray.rules.core.traits import title
from nightfray.rules.v5 import hazards
from nightfray.rules.v5.settings import by_the_book

MOST_ACTIONS = 3
MULTI = "V5-MULTI-ACTION"
_LOST_TURNS = ("stunned", "resisting")
_RATINGS = {
    "table": ("dexterity", "awareness", "celerity"),
    "book": ("dexterity", "wits"),
    "composure": ("composure", "awareness"),
}


def initiative(fight: Fight, names: list[str]) -> dict[str, Place]:
    return {name: _place(fight, fight[name]) for name in names}


def _place(fight: Fight, who: Combatant) -> Place:
    rule, way = "V5-INITIATIVE", str(fight.setting("initiative"))
    finished = [trait for trait in ("init", "physical") if trait in who.sheet.traits]
    traits = finished[:1] or _RATINGS[way]
    parts = [Modifier(rule, title(trait), who.dots(trait), "initiative") for trait in traits]
    parts += flag_bonus(who, "initiative", "initiative")
    tier, kind = _kind_of_action(fight, who) if way == "book" else (0, "")
    place = Place(total(parts, "initiative"), tier=tier)
    if place != who.place:
        line = f"{who.name}: {spell_out(parts, 'initiative')} = {place.score}{kind}"
        fight.report(line, who.name, tone="sum", rule=rule)
    return place


def _kind_of_action(fight: Fight, who: Combatant) -> tuple[int, str]:
    weapon = fight.state.wielded(who)
    if who.helpless:
        return 0, ", with the rest"
    if who.foes:
        return 3, ", already in close combat"
    return (2, ", at range") if weapon and weapon.ranged else (1, ", yet to close in")


def _round_began(fight: Fight) -> None:
    for name in fight.state.order:
        hazards.scorch(fight, name)
        if fight[name].has(*_LOST_TURNS):
            actions.spend_action(fight, name)


def _nothing(fight: Fight, name: str = "") -> None:
    """V5 has nothing that happens by itself at this point."""


ROUNDS = RoundRules(initiative, False, _round_began, _nothing, _nothing, _nothing)


def check_able(fight: Fight, name: str) -> None:
    who = actions.as_able(fight[name])
    if reason := actions.inability(who):
        fight.forbid("V5-DOWN", reason)
    if who.turn.full_defense:
        fight.forbid("V5-FULL-DEFENSE", f"{name} is only defending this round")
    for flag in who.flags:
        if flag.name in _LOST_TURNS and flag.until == max(fight.round, 1):
            fight.forbid(flag.rule or "V5-CRIPPLING", f"{name} loses this turn ({flag.name})")


def act(fight: Fight, name: str) -> None:
    check_able(fight, name)
    actions.note_timing(fight, name)
    actions.spend_action(fight, name)


def action_dice(who: Combatant) -> list[Modifier]:
    """What goes with any action: the price of several, and the dice from a maneuver."""
    dice = []
    if (number := who.turn.actions) > 1:
        dice.append(Modifier(MULTI, f"{number} actions", 1 - number))
    if bonus := who.amount("advantage"):
        dice.append(Modifier("V5-MANEUVER", "maneuver", bonus))
    return dice


def hindrance(fight: Fight, who: Combatant) -> int:
    """The successes that a block makes their next action reach."""
    return who.amount("blocked") if fight.applies("V5-BLOCK") else 0


def blocked(fight: Fight, who: Combatant, difficulty: int) -> list[Modifier]:
    if not who.has("blocked"):
        return []
    more = who.amount("blocked") - difficulty
    lifted = "" if more > 0 else "no higher than its own difficulty"
    return [Modifier("V5-BLOCK", "blocked", max(more, 0), "difficulty", lifted)]


def declare(fight: Fight) -> None:
    command, name = fight.command, fight.actor
    if not command.options:
        raise Invalid("say what: actions=2 or full-defense")
    if command.has("full-defense") and len(command.options) > 1:
        raise Invalid("full defense leaves no room for other actions")
    rule = "V5-FULL-DEFENSE" if command.has("full-defense") else MULTI
    turn = fight[name].turn
    if reason := actions.inability(actions.as_able(fight[name])):
        fight.forbid("V5-DOWN", reason)
    if turn.used:
        fight.forbid(rule, f"{name} has already acted this round")
    if command.has("full-defense"):
        fight.edit_turn(name, full_defense=True, actions=1)
        fight.announce(f"{name} does nothing but defend.", name, rule=rule)
        return
    if turn.full_defense and turn.defended:
        fight.forbid("V5-FULL-DEFENSE", f"{name} has already made a full defense")
    number = command.number("actions", 1) + command.number("celerity")
    _check_actions(fight, fight[name], number)
    fight.edit_turn(name, actions=number, full_defense=False)
    price = f", each at -{text.dice(number - 1)}" if number > 1 else ""
    fight.announce(f"{name} declares {text.count(number, 'action')}{price}.", name, rule=rule)


def _check_actions(fight: Fight, who: Combatant, number: int) -> None:
    usual = 1 if by_the_book(fight, "multi_action") else MOST_ACTIONS
    speed = 0 if by_the_book(fight, "celerity") else who.dots("celerity")
    if number > usual + speed:
        reason = f"{who.name} may take at most {text.count(usual + speed, 'action')}"
        fight.forbid("V5-CELERITY" if speed else MULTI, reason)
