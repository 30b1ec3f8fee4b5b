"""What every edition's attack does about its targets and the storyteller's verdict."""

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
