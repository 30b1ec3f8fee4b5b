"""Putting flags on and taking them off by hand."""

from nightfray.rules.core import actions, engagement, limits, text
from nightfray.rules.core.combatant import DOWN, Flag
from nightfray.rules.core.edition import FlagRule
from nightfray.rules.core.errors import Invalid
from nightfray.rules.core.fight import Fight

COMMON_FLAGS = {
    "prone": FlagRule("on the ground", "ST-FLAG"),
    "held": FlagRule("in someone's grip", "ST-FLAG"),
    "immobilized": FlagRule("cannot move at all", "ST-FLAG"),
    "blind": FlagRule("cannot see", "ST-FLAG"),
    "night-sight": FlagRule("sees in the dark", "ST-FLAG", visible=False),
    "disarmed": FlagRule("has lost their weapon", "ST-FLAG"),
    "burning": FlagRule("burns every round until it is put out", "ST-FLAG"),
    "frenzy": FlagRule("the Beast is in charge", "ST-FLAG"),
    "staked": FlagRule("paralyzed by wood through the heart", "ST-FLAG"),
    "incapacitated": FlagRule("too hurt to act", "ST-FLAG"),
    "torpor": FlagRule("in the deathlike sleep", "ST-FLAG"),
    "dead": FlagRule("dead, or met Final Death", "ST-FLAG"),
}
_EFFECTS = ("dice", "difficulty", "damage", "soak", "initiative")


def last_round(fight: Fight, rounds: int) -> int:
    """When something that lasts `rounds`, this one included, holds for the last time."""
    return max(fight.round, 1) + rounds - 1


def flag(fight: Fight) -> None:
    command, name = fight.command, fight.actor
    word = text.slug(command.word("flag"))
    if not 0 < len(word) <= limits.NAME:
        raise Invalid(f"a flag has 1 to {limits.NAME} characters")
    if len(fight[name].flags) >= limits.FLAGS:
        raise Invalid(f"a combatant carries at most {limits.FLAGS} flags")
    known = fight.edition.flags.get(word)
    rounds = command.number("rounds", known.rounds if known else 0)
    new = Flag(
        word,
        until=last_round(fight, rounds) if rounds else None,
        since=fight.round,
        amount=command.number("amount"),
        dice=command.number("dice"),
        difficulty=command.number("diff"),
        damage=command.number("damage"),
        soak=command.number("soak"),
        initiative=command.number("init"),
        on=command.word("on"),
        private=command.has("private"),
    )
    fight.flag(name, new)
    actions.lose_poise(fight, name)
    lasting = f" for {text.count(rounds, 'round')}" if rounds else ""
    line = f"{name}: {word}{lasting}{effects_of(new)}."
    seen = f"{name}: {word}." if known and known.visible else ""
    fight.report(line, name, rule=known.rule if known else "ST-FLAG", seen_as=seen)
    if word == "staked":
        fight.flag(name, Flag("immobilized", new.until, how="staked", private=new.private))
    if word in DOWN:
        engagement.drop_out(fight, name)


def effects_of(flag: Flag) -> str:
    effects = [f"{what} {getattr(flag, what):+d}" for what in _EFFECTS if getattr(flag, what)]
    scope = f" on {flag.on}" if flag.on else ""
    return f" ({', '.join(effects)}{scope})" if effects else ""


def unflag(fight: Fight) -> None:
    name, word = fight.actor, text.slug(fight.command.word("flag"))
    old = fight[name].flag(word)
    if old is None:
        carried = text.listed(flag.name for flag in fight[name].flags) or "none"
        raise Invalid(f"{name} has no flag '{word[:60]}' (their flags: {carried})")
    fight.unflag(name, word)
    if word == "staked":
        fight.unflag(name, "immobilized")
    actions.lose_poise(fight, name)
    known = fight.edition.flags.get(word)
    line = f"{name}: {word} ends."
    if old.private:
        fight.whisper(line, name)
    else:
        fight.report(line, name, seen_as=line if known and known.visible else "")
