"""The maneuvers that both editions have. Each edition gives them its own ids."""

from nightfray.rules.classic import attack, damage, footing, holds, weapons
from nightfray.rules.classic.style import Blow, Maneuver, style
from nightfray.rules.core.combatant import Flag
from nightfray.rules.core.fight import Fight
from nightfray.rules.core.questions import Choice


def needs_claws(fight: Fight, blow: Blow) -> None:
    who = fight[blow.attacker]
    if not weapons.has_claws(fight, who):
        lack = "'s claws are still growing" if who.has("claws") else " has no claws"
        fight.forbid("C-CLAWS" if who.has("claws") else blow.maneuver.rule, who.name + lack)


def _warn_if_unarmed(fight: Fight, blow: Blow) -> None:
    if fight.state.wielded(fight[blow.target]) is None:
        fight.warn(f"{blow.target} has no weapon on their sheet.", blow.maneuver.rule)


def _disarm(fight: Fight, blow: Blow) -> None:
    blow, rule = attack.meet(fight, blow), blow.maneuver.rule
    result = attack.swing(fight, blow, attack.attack_roll(fight, blow))
    if result.outcome == "botch" and fight.command.word("result") != "hit":
        _fumble(fight, blow)
        return
    net = attack.clash(fight, blow, result)
    dealt = damage.roll_damage(fight, blow, net) if net > 0 else 0
    strength = fight[blow.target].dots("strength")
    if net > 0:
        fight.whisper(f"{dealt} damage against Strength {strength}", tone="sum", rule=rule)
    if dealt > strength or fight.command.word("result") == "hit":
        _lose_weapon(fight, blow.target, rule)
    else:
        fight.announce(f"{blow.target} keeps their weapon.", blow.target, rule=rule)
        fight.whisper("It may count as a weapon bash: use note or damage.", tone="note", rule=rule)


def _fumble(fight: Fight, blow: Blow) -> None:
    name, weapon = blow.attacker, fight.state.wielded(fight[blow.target])
    options = {"disarmed": f"{name} loses their own weapon", "struck": f"{name} is struck"}
    choice = Choice(name, "fumble", "The disarm is botched", options, "disarmed", storyteller=True)
    if weapon and not weapon.ranged and fight.choose(choice).option == "struck":
        fight.announce(f"{name} is struck by the {weapon.name}.", name, rule=blow.maneuver.rule)
        attack.strike_back(
            fight, Blow(blow.target, name, style(fight).maneuvers["strike"], weapon), 1
        )
    else:
        _lose_weapon(fight, name, blow.maneuver.rule)


def _lose_weapon(fight: Fight, name: str, rule: str) -> None:
    fight.flag(name, Flag("disarmed", since=fight.round, rule=rule))
    fight.unflag(name, "guarding")
    fight.announce(f"{name} is disarmed.", name, tone="outcome", rule=rule)


def common_maneuvers(edition: str) -> dict[str, Maneuver]:
    """`edition` is the prefix of its rule ids."""

    def rule(name: str) -> str:
        return f"{edition}-{name.upper()}"

    armed = (weapons.needs_weapon,)
    table = (
        Maneuver("strike", rule("strike"), "strikes at", needs=armed, type="lethal"),
        Maneuver("punch", rule("punch"), "punches at", skill="brawl", damage="strength"),
        Maneuver("kick", rule("kick"), "kicks at", skill="brawl", difficulty=1, damage="strength",
                 bonus=1),
        Maneuver("claw", rule("claw"), "claws at", skill="brawl", damage="strength", bonus=1,
                 type="aggravated", needs=(needs_claws,)),
        Maneuver("bite", rule("bite"), "bites at", skill="brawl", accuracy=1, damage="strength",
                 bonus=1, type="aggravated", needs=(holds.needs_a_grip,),
                 effects=(holds.sink_fangs,)),
        Maneuver("grapple", rule("grapple"), "grabs at", "strength", "brawl", damage="none",
                 effects=(holds.take_hold,)),
        Maneuver("clinch", rule("clinch"), "clinches with", "strength", "brawl", damage="strength",
                 effects=(holds.take_hold,)),
        Maneuver("sweep", rule("sweep"), "sweeps at", difficulty=1, damage="strength",
                 needs=(weapons.may_have_weapon,), effects=(footing.swept,)),
        Maneuver("tackle", rule("tackle"), "charges at", "strength", "brawl", difficulty=1,
                 damage="strength", bonus=1, effects=(footing.tackled,)),
        Maneuver("disarm", rule("disarm"), "tries to disarm", difficulty=1,
                 needs=(*armed, _warn_if_unarmed), procedure=_disarm),
        Maneuver("shoot", rule("shoot"), "shoots at", ranged=True, type="lethal",
                 needs=(*armed, weapons.one_shot)),
        Maneuver("throw", rule("throw"), "throws at", skill="athletics", ranged=True, needs=armed),
    )  # fmt: skip
    return {maneuver.name: maneuver for maneuver in table}
