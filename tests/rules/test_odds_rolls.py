"""The odds of one roll equal icepool's, under random house rules."""

from random import Random

import pytest

from tests.rules import oracle
from tests.scripted import Scripted


@pytest.mark.parametrize("seed", range(40))
@pytest.mark.parametrize("rules", ["dark-ages", "v20"])
def test_a_classic_roll(rules, seed):
    rng = Random(f"{rules}/{seed}")
    house = oracle.random_settings(rules, rng)
    pool, wanted = rng.randint(1, 12), rng.randint(2, 12)
    specialty, willpower = (rng.choice(["", word]) for word in ("specialty", "willpower"))
    command = f"roll Ana {pool} diff={wanted} {specialty} {willpower}"
    fight = Scripted(rules, "add Ana vampire", command, **house)
    chances = fight.edition.dice.chances(fight.question)

    knack, bought = specialty and house["specialty"], willpower and house["willpower"]
    pool += (knack == "extra-die") + 3 * (bought == "three-dice")
    target = min(wanted, 9 if house["thresholds"] else house["max_difficulty"])
    expected = oracle.classic(
        pool,
        target,
        ones=house["ones_cancel"],
        tens={"double-tens": "double", "reroll-tens": "reroll"}.get(knack, ""),
        toll=wanted - target if house["thresholds"] else 0,
        automatic=int(bought == "success"),
    )
    # Both stop following re-rolled 10s at some depth.
    assert oracle.same(chances.successes, expected, 1e-5 if knack == "reroll-tens" else 1e-9)
    botch = 0 if bought == "success" else oracle.botch(pool, target)
    assert chances.outcomes["botch"] == pytest.approx(botch)
    assert sum(chances.outcomes.values()) == pytest.approx(1)


@pytest.mark.parametrize("seed", range(15))
@pytest.mark.parametrize("rules", ["v5", "v5-book"])
def test_a_v5_roll(rules, seed):
    rng = Random(f"{rules}/{seed}")
    pool, hunger, needed = rng.randint(1, 9), rng.randint(0, 5), rng.randint(1, 7)
    lines = f"add Ana vampire hunger={hunger}", f"roll Ana {pool} diff={needed}"
    fight = Scripted(rules, *lines, **oracle.random_settings(rules, rng))
    chances = fight.edition.dice.chances(fight.question)

    thrown = oracle.v5(pool, min(pool, hunger))
    assert oracle.same(chances.successes, thrown.marginals[0])
    outcomes = thrown.map(lambda it: oracle.v5_outcome(it, it[0] >= needed), star=False)
    expected = {name: float(outcomes.probability(name)) for name in chances.outcomes}
    assert chances.outcomes == pytest.approx(expected)
