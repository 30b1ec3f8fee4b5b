"""V20: its defenses, its clinch and the Kiss."""

from dataclasses import replace as vary

from nightfray.rules.classic import damage, economy, holds
from nightfray.rules.classic.style import Blow, Defense, Maneuver
from nightfray.rules.core import engagement
from nightfray.rules.core.combatant import Flag
from nightfray.rules.core.fight import Fight
from nightfray.rules.core.gear import Weapon
from nightfray.rules.core.questions import Choice


def _bar_block(fight: Fight, blow: Blow) -> str:
    who, kind = fight[blow.target], damage.damage_type(fight, blow)
    if not blow.close:
        return "missiles cannot be blocked"
    if kind != "bashing" and not who.dots("fortitude") and not fight.state.armor(who):
        return f"blocking {kind} damage takes Fortitude or armor"
    return ""


def _blade(fight: Fight, blow: Blow) -> Weapon | None:
    hands = (fight.state.wielded(fight[blow.target], hand) for hand in ("weapon", "offhand"))
    return next((weapon for weapon in hands if weapon and not weapon.ranged), None)


def _bar_parry(fight: Fight, blow: Blow) -> str:
    if not blow.close:
        return "missiles cannot be parried"
    return "" if _blade(fight, blow) else f"{blow.target} has no weapon to parry with"


def _riposte(fight: Fight, blow: Blow) -> Weapon | None:
    weapon = _blade(fight, blow)
    return weapon if weapon and weapon.type != "bashing" and blow.skill == "brawl" else None


DEFENSES = {
    "dodge": Defense("V20-DODGE", "dodges", lambda who: "athletics", lambda fight, blow: ""),
    "block": Defense("V20-BLOCK", "blocks", lambda who: "brawl", _bar_block),
    "parry": Defense("V20-PARRY", "parries", lambda who: "melee", _bar_parry, _riposte),
}


def _clinch(fight: Fight, blow: Blow) -> None:
    if holds.seize_or(fight, blow):
        damage.deal(fight, blow, 1)


def clinched(fight: Fight, hold: Flag, victim: str, whose_turn: str) -> None:
    """Each of the two, on their own action, crushes the other or tries to get clear."""
    held = whose_turn == victim
    other = hold.by if held else victim
    options = {"crush": "Strength damage, with no attack roll"}
    options |= {"escape": "resisted Strength + Brawl"} if held else {"release": "let go"}
    options["other"] = "keep the action for something else"
    prompt = f"{whose_turn} is in a clinch with {other}"
    option = fight.choose(
        Choice(whose_turn, "hold", prompt, options, "escape" if held else "crush")
    ).option
    if option == "escape":
        holds.try_to_escape(fight, hold, victim)
    elif option == "release":
        engagement.let_go(fight, hold.by, victim)
    elif option == "crush":
        economy.take_action(fight, whose_turn, "clinch")
        holds.crush(fight, whose_turn, other, "clinch")


def _kissed(fight: Fight, blow: Blow) -> None:
    line = f"{blow.attacker} may feed on {blow.target}."
    fight.announce(line, blow.attacker, blow.target, rule="C-FEED")


def close_maneuvers(common: dict[str, Maneuver]) -> tuple[Maneuver, ...]:
    bite = common["bite"]
    return (
        vary(common["grapple"], rule="V20-HOLD"),
        vary(common["grapple"], name="hold", rule="V20-HOLD"),
        vary(common["clinch"], procedure=_clinch),
        vary(bite, name="kiss", does="gives the Kiss to", damage="none", bonus=0,
             effects=(*bite.effects, _kissed)),
    )  # fmt: skip
