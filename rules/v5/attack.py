"""The V5 attack procedure: one contest, whose margin is the damage."""

from msgspec.structs import replace

from nightfray.rules.core import actions, engagement, harm, text
from nightfray.rules.core.combatant import Flag
from nightfray.rules.core.errors import Invalid
from nightfray.rules.core.events import SceneSet
from nightfray.rules.core.fight import Fight
from nightfray.rules.core.modifiers import spell_out
from nightfray.rules.core.pools import even_split, read_split
from nightfray.rules.core.questions import Choice, Result, Roll
from nightfray.rules.core.record import Record
from nightfray.rules.core.targets import check_targets, remember_cover, verdict
from nightfray.rules.v5 import attack_dice, blood, defense, dice, economy, powers, throwing, wounds
from nightfray.rules.v5 import blow as blows
from nightfray.rules.v5.blow import GRAPPLE, MANEUVERS, Blow
from nightfray.rules.v5.settings import by_the_book

_HARMLESS = ("grapple", "hold", "escape")


class Margins(Record, frozen=True):
    """By how much each side's blow lands; None for one that does not."""

    attacker: int | None = None
    defender: int | None = None


def attack(fight: Fight) -> None:
    planned = prepare(fight)
    failed_rouses = blood.pay_surge(fight, fight.actor)
    for blow in planned:
        if len(planned) > 1:
            fight.part = f"attack on {blow.target}"
        _exchange(fight, blow)
    fight.unflag(fight.actor, "advantage", "blocked")
    actions.after_blow(fight)
    if not fight[fight.actor].turn.left:
        actions.lose_poise(fight, fight.actor)
    blood.grow_hungry(fight, fight.actor, failed_rouses)


def prepare(fight: Fight) -> list[Blow]:
    """Check and pay for the attack, and settle each target's defense."""
    name, *targets = fight.command.who
    planned = [blows.intended(fight, target) for target in targets]
    _check(fight, planned)
    planned = _split(fight, planned) if len(planned) > 1 else planned
    economy.act(fight, name)
    fight.announce(
        describe(fight, planned[0]),
        name,
        *targets,
        tone="action",
        rule=MANEUVERS[planned[0].maneuver][0],
    )
    fight.remember(name, "target", targets[0])
    remember_cover(fight)
    if fight.command.has("all-out"):
        fight.flag(name, Flag("all-out", fight.round, rule="V5-ALL-OUT"))
    for blow in planned:
        actions.keep_poise(fight, name, blow.target)
        if blow.close:
            engagement.engage(fight, name, blow.target)
    unopposed = _unopposed(fight, planned[0])
    return [defense.defend(fight, replace(blow, unopposed=unopposed)) for blow in planned]


def describe(fight: Fight, blow: Blow) -> str:
    does = "goes for" if blow.maneuver == "punch" and blow.weapon else MANEUVERS[blow.maneuver][1]
    words = [blow.attacker, does, text.listed(fight.command.who[1:])]
    words += [f"with the {blow.weapon.name}"] if blow.weapon else []
    words += [f"({trick})"] if (trick := fight.command.word("trick")) else []
    place = fight.command.word("at")
    return " ".join(words) + (f", aiming at the {place}." if place else ".")


def _check(fight: Fight, planned: list[Blow]) -> None:
    command, who = fight.command, fight[fight.actor]
    check_targets(fight, "V5-DOWN")
    defense.check_cover(fight)
    for blow in planned:
        blows.check(fight, blow)
        throwing.check_half(fight, blow.target, "defense-half")
        blood.check_surge(fight, blow.target, "defense-surge")
    throwing.check_half(fight, who.name, "half")
    blood.check_surge(fight, who.name)
    if command.has("brutal"):
        _check_brutal(fight)
    if command.has("all-out") and who.turn.defended:
        fight.warn(f"{who.name} has already defended this round.", "V5-ALL-OUT")
    refusing = fight.setting("empty_pool") == "refuse" and who.turn.actions > 1 and who.turn.used
    if refusing and attack_dice.pool_of(fight, planned[0]) < 1:
        fight.forbid("V5-ROLL", f"{who.name} has no dice left for another action")


def _check_brutal(fight: Fight) -> None:
    rule, who = "V5-BRUTAL", fight[fight.actor]
    if by_the_book(fight, "brutal"):
        fight.forbid(rule, "the book has no brutal attacks")
    if not who.stock("hunger"):
        fight.forbid(rule, f"{who.name} has no Hunger die to fix at 10")
    if not fight.state.scene.get("brutal"):
        fight.change(SceneSet("brutal", "reminded"))
        fight.warn("Brutal attacks are for many weak against a few strong: your call.", rule)


def _split(fight: Fight, planned: list[Blow]) -> list[Blow]:
    if not by_the_book(fight, "multi_action"):
        fight.forbid(economy.MULTI, "each target takes an action of its own; declare several")
    pool, given = attack_dice.pool_of(fight, planned[0]), fight.command.word("split")
    shares = read_split(given) if given else even_split(max(pool, len(planned)), len(planned))
    if len(shares) != len(planned):
        raise Invalid("the split needs one share for each target")
    if sum(shares) > pool:
        fight.forbid(economy.MULTI, f"there are only {text.dice(max(pool, 0))} to split")
    return [replace(blow, share=share) for blow, share in zip(planned, shares, strict=True)]


def _unopposed(fight: Fight, blow: Blow) -> str:
    """Surprise, or a strike too quick to meet. Either is used up."""
    name = blow.attacker
    if fight[name].has("unseen"):
        fight.unflag(name, "unseen")
        if fight.applies("V5-SURPRISE"):
            return "V5-SURPRISE"
    power = "unerring-aim" if blow.skill in ("firearms", "athletics") else "lightning-strike"
    if not powers.active(fight, fight[name], power):
        return ""
    fight.unflag(name, power)
    return "" if _outpaced(fight, blow, power) else powers.rule_of(power)


def _outpaced(fight: Fight, blow: Blow, power: str) -> bool:
    foe = fight[blow.target]
    if foe.dots("celerity") < 5 or foe.helpless or foe.stock("hunger") >= throwing.MOST_HUNGER:
        return False
    options = {"no": "take it at difficulty 1", "yes": "rouse the Blood and defend"}
    choice = Choice(foe.name, "counter", f"Does {foe.name} match the {power}?", options, "no")
    given = fight.command.word("defense")
    if given == "none" or (not given and fight.choose(choice).option == "no"):
        return False
    fight.announce(f"{foe.name} is just as quick.", foe.name, rule=powers.rule_of(power))
    blood.grow_hungry(fight, foe.name, blood.rouse_checks(fight, foe.name))
    return True


def margins(fight: Fight, blow: Blow, roll: Roll, scored: int, defended: int) -> Margins:
    """Who lands a blow, given each side's successes after their tolls."""
    needed = max(defended, roll.opposed or 0) if roll.difficulty is None else roll.difficulty
    margin = scored - needed if scored > 0 else -1
    tied = blow.defense != "none" and scored == defended
    if blow.wrestling and tied:
        margin = -1
    margin = verdict(fight, margin, least_hit=0)
    block = economy.hindrance(fight, fight[blow.target]) if blow.defense == "fight" else 0
    if blow.defense == "fight" and tied and margin >= 0:
        return Margins(1, 1 if defended >= block else None)
    if margin >= 0:
        return Margins(margin)
    beaten = (
        defended > max(scored, 0) and defended >= block and blow.defense in ("fight", "wrestle")
    )
    return Margins(None, defended - max(scored, block, 0) if beaten else None)


def _exchange(fight: Fight, blow: Blow) -> None:
    command = fight.command
    roll = attack_dice.attack_roll(fight, blow)
    result = throwing.throw(fight, roll, half=command.has("half"))
    scored = result.successes - roll.toll
    if blow.defense == "none":
        _settle(fight, blow, roll, result, None)
        return
    failed_rouses = blood.pay_surge(fight, blow.target, "defense-surge")
    to_win = scored + (blow.defense != "fight") if scored > 0 else 0
    parry = defense.defense_roll(fight, blow, opposed=to_win)
    # More successes are worth a re-roll only while they could still change something.
    needed = max(to_win, int(blow.defense == "wrestle" and blow.maneuver != "grapple"))
    enough = None if blow.defense == "fight" else needed + parry.toll
    met = throwing.throw(fight, parry, half=command.has("defense-half"), enough=enough)
    _settle(fight, blow, roll, result, (parry, met))
    defense.note_defense(fight, blow)
    blood.grow_hungry(fight, blow.target, failed_rouses)


def _settle(
    fight: Fight, blow: Blow, roll: Roll, result: Result, met: tuple[Roll, Result] | None
) -> None:
    scored = result.successes - roll.toll
    defended = max(0, met[1].successes - met[0].toll) if met else 0
    by = margins(fight, blow, roll, scored, defended)
    against = max(defended, roll.opposed or 0) if met else dice.to_beat(roll)
    sum_ = f"{result.successes}{f' - {roll.toll}' if roll.toll else ''} against {against}"
    fight.report(sum_, blow.attacker, blow.target, tone="sum", rule="V5-DAMAGE")
    if blow.maneuver == "dirty":
        fight.stock(blow.target, f"saw {blows.trick_of(fight)}", 1)
    back = blows.answering(fight, blow)
    if by.attacker is not None:
        _land(fight, blow, by.attacker, result)
    else:
        _fail(fight, blow, by, scored, defended)
    if met and by.defender is not None and blow.defense == "fight":
        _wound(fight, back, by.defender, met[1])
    throwing.pay_the_beast(fight, roll, result, by.attacker is not None)
    if met:
        throwing.pay_the_beast(fight, *met, by.attacker is None or by.defender is not None)


def _fail(fight: Fight, blow: Blow, by: Margins, scored: int, defended: int) -> None:
    attacker, target = blow.attacker, blow.target
    if blow.wrestling and engagement.holder_of(fight[target]) == attacker and by.defender:
        engagement.break_free(fight, attacker, target, GRAPPLE)
    elif blow.wrestling and blow.maneuver != "grapple":
        fight.announce("The hold stays.", attacker, target, tone="outcome", rule=GRAPPLE)
    elif defended <= scored < economy.hindrance(fight, fight[attacker]) and scored > 0:
        fight.announce(f"{attacker} is blocked.", attacker, tone="outcome", rule="V5-BLOCK")
    elif blow.defense == "none" or (scored <= 0 and not by.defender):
        fight.announce(f"{attacker} misses.", attacker, tone="outcome")
    else:
        fight.announce(
            f"{target} {defense.DOES[blow.defense]}.", target, tone="outcome", rule=defense.RULE
        )


def _land(fight: Fight, blow: Blow, margin: int, result: Result) -> None:
    attacker, target = blow.attacker, blow.target
    if blow.maneuver == "grapple":
        engagement.seize(fight, attacker, target, "grapple", GRAPPLE)
    elif blow.maneuver == "escape":
        engagement.break_free(fight, target, attacker, GRAPPLE)
    elif blow.maneuver == "hold":
        fight.announce(f"{target} is held in place.", target, tone="outcome", rule=GRAPPLE)
    else:
        _wound(fight, blow, margin, result)
    earlier = fight[target].flag("bitten")
    if blow.maneuver == "bite" and not fight[target].has("dead"):
        since = earlier.since if earlier and earlier.by == attacker else fight.round
        fight.flag(target, Flag("bitten", since=since, by=attacker, rule="V5-BITE"))


def harmless(blow: Blow) -> bool:
    return blow.maneuver in _HARMLESS


def ruled_hurt(fight: Fight, blow: Blow, hit: wounds.Hit) -> wounds.Hurt:
    """What is marked: the hit as the rules lessen it, or the levels that the storyteller gave."""
    if fight.command.has("levels") and blow.attacker == fight.actor:
        levels = fight.command.number("levels")
        return wounds.Hurt(levels * (not hit.aggravated), levels * hit.aggravated, hit.harm)
    return wounds.lessen(fight, fight[blow.target], hit)


def _wound(fight: Fight, blow: Blow, margin: int, result: Result) -> None:
    hit = attack_dice.hit_of(fight, blow, margin, result.tally.tens >= 2)
    fight.announce(f"{blow.target} is hit.", blow.target, tone="hit")
    parts = [] if blow.maneuver == "bite" else [f"margin {margin}"]
    parts += (
        [bonus] if (bonus := spell_out(attack_dice.damage_bonus(fight, blow), "damage")) else []
    )
    kind = "aggravated" if hit.aggravated else "superficial"
    fight.report(
        f"Damage: {', '.join(parts)} = {hit.points} {kind}.",
        blow.attacker,
        blow.target,
        rule="V5-DAMAGE",
        tone="detail" if bonus else "sum",
    )
    fight.whisper(f"{hit.harm} damage is {kind} to them", tone="sum", rule=hit.rule)
    if fight.command.has("levels") and blow.attacker == fight.actor:
        fight.whisper(
            f"Overruled: it deals {fight.command.word('levels')}.",
            tone="overruled",
            rule="ST-RESULT",
        )
    fate = attack_dice.fate_of(fight, blow, hit)
    hurt = ruled_hurt(fight, blow, hit)
    judged = wounds.after_hurt(fight[blow.target], hurt)[1]
    wounds.suffer(fight, blow.target, hurt)
    if fate and fate != judged:
        harm.meet_fate(fight, blow.target, fate, "V5-CALLED")
