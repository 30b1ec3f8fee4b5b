"""Harm that comes from no attack: direct damage, fire, sun and falls. And healing by fiat."""

from nightfray.rules.core import actions, harm
from nightfray.rules.core.combatant import Flag
from nightfray.rules.core.errors import Invalid
from nightfray.rules.core.fight import Fight
from nightfray.rules.v5 import potency, tracks, wounds
from nightfray.rules.v5.wounds import Hit, Hurt

RULE = "V5-BURN"


def direct_damage(fight: Fight) -> None:
    command = fight.command
    source, points, raw = command.word("source"), command.number("levels"), command.has("raw")
    kind = command.word("type", "aggravated" if source else "")
    if not command.has("levels") or not kind:
        raise Invalid("give the points and their kind, as in: damage Bo 3 superficial")
    grave = kind == "aggravated"
    for name in command.who:
        actions.lose_poise(fight, name)
        if command.has("willpower"):
            superficial = 0 if grave else points if raw else (points + 1) // 2
            tracks.strain(fight, name, superficial, points * grave, "", "V5-TRACK")
        elif raw:
            wounds.suffer(fight, name, Hurt(points * (not grave), points * grave, source))
        else:
            wounds.take_hit(fight, name, Hit(points, grave, source))


def heal(fight: Fight) -> None:
    for name in fight.command.who:
        harm.heal_by_fiat(fight, name)
        wounds.get_back_up(fight, name)


def fall(fight: Fight) -> None:
    name, meters = fight.actor, fight.command.number("meters")
    if not meters:
        raise Invalid("say how many meters: fall Ana 6")
    fight.announce(f"{name} falls {meters} m.", name, tone="action", rule=RULE)
    wounds.take_hit(fight, name, Hit(meters, harm="blunt"))


def burn(fight: Fight) -> None:
    name, source = fight.actor, fight.command.word("source", "fire")
    if source == "sun" and not fight[name].vampire:
        fight.forbid(RULE, f"the sun does {name} no harm")
    fight.flag(name, Flag("burning", how=source, amount=fight.command.number("levels"), rule=RULE))
    scorch(fight, name)


def scorch(fight: Fight, name: str) -> None:
    """One round's burning."""
    who = fight[name]
    flames = who.flag("burning")
    if flames is None or who.has("dead"):
        return
    source = flames.how or "fire"
    fight.announce(f"{name} burns in the {source}.", name, tone="action", rule=RULE)
    points = flames.amount or (potency.of(fight, who).bane if source == "sun" else 1)
    wounds.take_hit(fight, name, Hit(points, True, source))
