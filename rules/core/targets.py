"""Whom an action is aimed at, and the storyteller's verdict on whether it lands."""

from nightfray.rules.core import text
from nightfray.rules.core.errors import Invalid
from nightfray.rules.core.fight import Fight


def check_targets(fight: Fight, death_rule: str) -> None:
    attacker, *targets = fight.command.who
    if attacker in targets:
        raise Invalid(f"{attacker} cannot be both attacker and target")
    for target in targets:
        if fight[target].has("dead"):
            fight.forbid(death_rule, f"{target} is dead")


def remember_cover(fight: Fight) -> None:
    if cover := fight.command.word("cover"):
        for target in fight.command.who[1:]:
            fight.remember(target, "cover", "" if cover == "none" else cover)


def verdict(fight: Fight, margin: int, least_hit: int = 1) -> int:
    """The attack's margin, once `result=hit` or `result=miss` has had its say."""
    result = fight.command.word("result")
    if not result:
        return margin
    fight.whisper(f"Overruled: it is a {result}.", tone="overruled", rule="ST-RESULT")
    return max(margin, least_hit) if result == "hit" else min(margin, least_hit - 1)


def sides_of_roll(fight: Fight) -> list[tuple[str, str]]:
    """Who rolls what in a free roll: the roller, and anyone named after `vs`."""
    command = fight.command
    pool = command.word("pool")
    if len(command.against) > 1 or fight.actor in command.against:
        raise Invalid("a resisted roll is against one other combatant")
    return [(fight.actor, pool), *((foe, command.word("vs-pool", pool)) for foe in command.against)]


def sides_of_ambush(fight: Fight, rule: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    sneaks, victims = fight.command.who, fight.command.against
    if not victims or set(sneaks) & set(victims):
        raise Invalid("name two sides, as in: ambush Ana Bo vs Cy Di")
    if fight.round:
        fight.forbid(rule, "an ambush comes before the fight starts")
    line = f"{text.listed(sneaks)} would ambush {text.listed(victims)}."
    fight.report(line, *sneaks, tone="action", rule=rule)
    return sneaks, victims
