"""Dark Ages: block, dodge, parry, and shields both active and passive."""

from nightfray.rules.classic import damage, modifiers
from nightfray.rules.classic.modifiers import Modifiers
from nightfray.rules.classic.style import Attempt, Blow, Defense
from nightfray.rules.core import text
from nightfray.rules.core.combatant import Combatant, Flag
from nightfray.rules.core.errors import Invalid
from nightfray.rules.core.fight import Fight
from nightfray.rules.core.flags import last_round
from nightfray.rules.core.gear import Weapon
from nightfray.rules.core.modifiers import Modifier
from nightfray.rules.core.questions import Result
from nightfray.rules.dark_ages.situations import too_heavy

COVERS = {"adjacent": -4, "diving": -2, "partial": 1, "open": 2}
_SHIELDED = ("front", "shield-flank")
SKILLED_BLOCKER = 3


def _bar_block(fight: Fight, blow: Blow) -> str:
    who, kind = fight[blow.target], damage.damage_type(fight, blow)
    if not blow.close or kind == "aggravated":
        return f"{'aggravated attacks' if blow.close else 'missiles'} cannot be blocked"
    if fight.state.armor(who):
        return ""
    if kind == "lethal":
        return "only someone in armor can block a lethal attack"
    if blow.skill != "brawl" and who.dots("brawl") < SKILLED_BLOCKER:
        return f"blocking a weapon takes Brawl {SKILLED_BLOCKER}"
    return ""


def _unparriable(fight: Fight, blow: Blow) -> str:
    if not blow.close:
        return "missiles cannot be parried"
    aggravated = damage.damage_type(fight, blow) == "aggravated" and blow.maneuver.name != "claw"
    return "an aggravated attack cannot be parried" if aggravated else ""


def parrying_weapon(fight: Fight, blow: Blow) -> tuple[Weapon | None, str]:
    """The weapon that a parry is made with, and the hand that holds it."""
    who = fight[blow.target]
    for hand in ("offhand",) if blow.defense == "offhand" else ("weapon", "offhand"):
        weapon = fight.state.wielded(who, hand)
        if weapon and not weapon.ranged:
            return weapon, hand
    return None, ""


def _bar_parry(fight: Fight, blow: Blow) -> str:
    who = fight[blow.target]
    if parrying_weapon(fight, blow)[0] is None:
        where = " in the off hand" if blow.defense == "offhand" else ""
        return f"{who.name} has no weapon{where} to parry with"
    if fight[blow.attacker].dots("strength") >= 2 * who.dots("strength"):
        return "a weapon cannot parry an attacker of twice the Strength"
    return _unparriable(fight, blow)


def _bar_shield(fight: Fight, blow: Blow) -> str:
    if fight.state.shield(fight[blow.target]) is None:
        return f"{blow.target} has no shield"
    if blow.side not in _SHIELDED and not fight.command.has("spot"):
        return f"a shield does not cover the {blow.side}"
    return _unparriable(fight, blow)


def _dodging_skill(who: Combatant) -> str:
    return "dodge" if who.dots("dodge") else "athletics"


DEFENSES = {
    "dodge": Defense("DA-DODGE", "dodges", _dodging_skill, lambda fight, blow: ""),
    "block": Defense("DA-BLOCK", "blocks", lambda who: "brawl", _bar_block),
    "parry": Defense("DA-PARRY", "parries", lambda who: "melee", _bar_parry),
    "shield": Defense("DA-PARRY", "takes it on the shield", lambda who: "melee", _bar_shield),
    "offhand": Defense("DA-PARRY", "parries with the off hand", lambda who: "melee", _bar_parry),
}


def dodge_table(attempt: Attempt, blow: Blow) -> Modifiers:
    if blow.defense != "dodge":
        return
    if blow.close and blow.skill == "brawl":
        yield Modifier("DA-DODGE", "attacker unarmed", -1, "difficulty")
    if blow.close and attempt.fight.command.has("cramped"):
        yield Modifier("DA-DODGE", "cramped", 1, "difficulty")
    if not blow.close and (cover := attempt.who.memory.get("cover")) in COVERS:
        label = "open ground" if cover == "open" else f"{cover} cover"
        yield Modifier("DA-DODGE", label, COVERS[str(cover)], "difficulty")


def many_attackers(attempt: Attempt, blow: Blow) -> Modifiers:
    """Sharing a dodge and being outnumbered are one penalty: the larger applies."""
    fight = attempt.fight
    penalties = list(modifiers.crowding(fight, attempt.who))
    if blow.defense == "dodge" and (others := fight.command.number("against", 1) - 1):
        penalties.insert(0, Modifier("DA-DODGE-MANY", "shared dodge", others, "difficulty"))
    penalties.sort(key=lambda it: (fight.applies(it.rule), it.amount), reverse=True)
    yield from penalties[:1]
    for lesser in penalties[1:]:
        reason = f"counted in {penalties[0].label}"
        yield Modifier(lesser.rule, lesser.label, lesser.amount, "difficulty", reason)


def parrying_device(attempt: Attempt, blow: Blow) -> Modifiers:
    who = attempt.who
    if blow.defense == "shield" and (shield := attempt.fight.state.shield(who)):
        yield Modifier("DA-PARRY", shield.name, shield.parry - 6, "difficulty")
        if worn := who.stock("shield_damage"):
            yield Modifier("DA-SHIELD-WEAR", "battered shield", -worn)
    if blow.defense not in ("parry", "offhand"):
        return
    weapon, hand = parrying_weapon(attempt.fight, blow)
    if weapon and hand == "offhand" and weapon.parry != 6:
        yield Modifier("DA-PARRY", f"off-hand {weapon.name}", weapon.parry - 6, "difficulty")
    if blow.skill == "brawl":
        yield Modifier("DA-PARRY", "weapon against a brawler", 1, "difficulty")
    if weapon:
        yield from too_heavy(who, weapon.name, weapon.min_strength)


def _devices(fight: Fight, blow: Blow) -> list[tuple[str, int, bool]]:
    """Each thing that the target could hide behind: its name, its rating, and if it is parrying."""
    who, devices = fight[blow.target], []
    parrying = parrying_weapon(fight, blow)[1] if blow.defense in ("parry", "offhand") else ""
    if shield := fight.state.shield(who):
        rating = (shield.melee if blow.close else shield.missile) - who.stock("shield_damage")
        devices.append((shield.name, max(0, rating), blow.defense == "shield"))
    offhand, sword = fight.state.wielded(who, "offhand"), fight.state.wielded(who)
    if blow.close and offhand and offhand.passive:
        devices.append((f"off-hand {offhand.name}", offhand.passive, parrying == "offhand"))
    if blow.close and sword and "sword" in sword.tags and who.has("guarding"):
        if not who.turn.count(f"swung {sword.name}"):
            devices.append((f"guarding {sword.name}", sword.passive, parrying == "weapon"))
    return devices


def passive_defense(attempt: Attempt, blow: Blow) -> Modifiers:
    counted = ""
    devices = _devices(attempt.fight, blow)
    for name, rating, parrying in sorted(devices, key=lambda device: -device[1]):
        if attempt.fight[blow.target].helpless:
            lifted = "its bearer cannot move"
        elif blow.side not in _SHIELDED:
            lifted = f"it does not cover the {blow.side}"
        else:
            lifted = "it is parrying" if parrying else counted and f"only the {counted} counts"
        counted = counted or ("" if lifted else name)
        if rating:
            yield Modifier("DA-PASSIVE", name, rating, "difficulty", lifted)


def shield_in_use(fight: Fight, blow: Blow) -> bool:
    """Whether a 10 in this attack would batter the shield."""
    who = fight[blow.target]
    shield = fight.state.shield(who)
    wears = fight.setting("shield_wear") and fight.applies("DA-SHIELD-WEAR")
    if shield is None or blow.skill != "melee" or not wears:
        return False
    raised = blow.side in _SHIELDED and not who.helpless and fight.applies("DA-PASSIVE")
    return blow.defense == "shield" or (raised and shield.melee > 0)


def wear_shield(fight: Fight, blow: Blow, attack: Result) -> None:
    if attack.tally.tens and shield_in_use(fight, blow):
        name = blow.target
        fight.stock(name, "shield_damage", fight[name].stock("shield_damage") + attack.tally.tens)
        line = f"{name}'s shield takes {text.count(attack.tally.tens, 'point')} of damage."
        fight.report(line, name, rule="DA-SHIELD-WEAR", seen_as=f"{name}'s shield is battered.")


def guard(fight: Fight, name: str) -> None:
    sword = fight.state.wielded(fight[name])
    if sword is None or "sword" not in sword.tags:
        raise Invalid(f"{name} has no sword to guard with")
    if fight[name].turn.count(f"swung {sword.name}"):
        fight.forbid("DA-PASSIVE", f"{name} has attacked with the {sword.name} this round")
    fight.flag(name, Flag("guarding", last_round(fight, 1), rule="DA-PASSIVE"))
    fight.announce(f"{name} guards with the {sword.name}.", name, rule="DA-PASSIVE")
