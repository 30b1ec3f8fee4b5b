import pytest

from tests.rules.classic.duel import both_editions, dark_ages, duel, v20


@both_editions
def test_c_extra_successes_add_damage_dice(rules):
    fight = duel(rules, "attack Ana Bo punch defense=none", "hits 4")
    assert fight.asks("damage", "Ana") == (6, 6)
    fight.do("cancel", "attack Ana Bo punch defense=none without=C-EXTRA", "hits 4")
    assert fight.asks("damage", "Ana") == (3, 6)


@pytest.mark.parametrize(
    ("sheet", "pools"),
    [
        ("mortal", (4, 1, 1)),
        ("ghoul fortitude=2", (6, 6, 3)),
        ("vampire fortitude=2", (6, 6, 3)),
        ("werewolf soaks=bashing,lethal", (4, 4, 1)),
    ],
)
def test_c_soak_by_kind_and_never_less_for_wounds(sheet, pools):
    fight = v20(f"add Cy {sheet} sta=3 armor=reinforced-clothing", "damage Cy 4 lethal")
    for kind, pool in zip(("bashing", "lethal", "aggravated"), pools, strict=True):
        assert fight.do(f"damage Cy dice=1 {kind}", "hits 1").asks("soak", "Cy") == (pool, 6)
        fight.do("hits 1")
    assert fight["Cy"].turn.left == 1


@pytest.mark.parametrize("kind", ["mortal", "ghoul"])
def test_c_soak_the_living_mark_claws_as_lethal(kind):
    fight = v20(f"set Bo {kind}", "flag Ana claws", "attack Ana Bo claw defense=none")
    fight.do("hits 1", "hits 2")
    assert (fight.question, fight.marks("Bo")) == (None, {"lethal": 2})


@pytest.mark.parametrize(("when", "levels"), [("after-soak", 2), ("before-soak", 1), ("off", 5)])
def test_c_halve_bashing(when, levels):
    fight = v20("damage Ana dice=7 bashing", "hits 7", "hits 2", halve_bashing=when)
    assert fight.marks("Ana") == {"bashing": levels}


def test_c_halve_only_vampires_and_not_raw():
    fight = v20("damage Ana Bo 3 bashing")
    assert (fight.marks("Ana"), fight.marks("Bo")) == ({"bashing": 1}, {"bashing": 3})
    assert v20("damage Ana 3 bashing raw").marks("Ana") == {"bashing": 3}
    assert v20("damage Ana 3 bashing without=C-HALVE").marks("Ana") == {"bashing": 3}


@pytest.mark.parametrize(
    ("edition", "settings", "weapon", "pool"),
    [
        (v20, {}, "sword", 3),
        (v20, {}, "rifle", 8),
        (v20, {"wounds_on_damage": False}, "sword", 5),
        (dark_ages, {}, "broadsword", 5),
        (dark_ages, {"wounds_on_damage": True}, "broadsword", 3),
        (dark_ages, {"wounds_on_damage": True}, "crossbow", 3),
    ],
)
def test_c_wound_damage(edition, settings, weapon, pool):
    fight = edition("damage Ana 4 lethal", f"attack Ana Bo with={weapon} defense=none", **settings)
    assert fight.do("hits 1").asks("damage", "Ana") == (pool, 6)


@pytest.mark.parametrize(
    ("sheet", "levels", "dazed"),
    [("mortal", 2, False), ("mortal", 3, True), ("vampire", 4, False), ("vampire", 5, True)],
)
def test_c_dazed_in_dark_ages(sheet, levels, dazed):
    fight = dark_ages(f"set Bo {sheet}", "attack Ana Bo defense=none", "hits 1", f"hits {levels}")
    assert ("dazed" in fight.finish().flags("Bo")) == dazed


def test_c_dazed_bars_attack_and_defense():
    fight = dark_ages("start", "attack Ana Bo defense=none", "hits 1", "hits 3")
    assert fight.refusal("attack Bo Ana") == "C-DAZED"
    assert fight.refusal("attack Ana Bo defense=dodge") == "C-DAZED"
    assert "dazed" not in fight.do("next", "next").flags("Bo")


def test_c_knockdown_in_dark_ages():
    fight = dark_ages("knockdown Bo")
    assert fight.asks("recover", "Bo") == (4, 6)
    fight.do("botch", "attack Bo Ana defense=none")
    assert (fight.marks("Bo"), fight.asks("attack", "Bo")) == ({"bashing": 1}, (6, 7))


def test_c_knockdown_of_the_helpless_needs_no_roll():
    assert dark_ages("flag Bo immobilized", "knockdown Bo").question is None


def test_c_knockdown_switched_off_needs_no_balance_roll():
    fight = dark_ages("attack Ana Bo sweep defense=none without=C-KNOCKDOWN", "hits 1", "hits 0")
    assert fight.question is None


def staking(rules, **settings):
    return duel(rules, "set Bo vampire", "attack Ana Bo with=stake at=heart", **settings).do(
        "choose none"
    )


@both_editions
@pytest.mark.parametrize(("soaked", "staked"), [(1, True), (2, False)])
def test_c_stake_takes_three_levels(rules, soaked, staked):
    fight = staking(rules)
    assert fight.asks("attack", "Ana") == (7, 9)
    assert fight.do("hits 1").asks("damage", "Ana") == (6, 6)
    fight.do("hits 4", f"hits {soaked}").finish()
    assert ({"staked", "immobilized"} <= fight.flags("Bo")) == staked


def test_c_stake_without_the_damage_bonus():
    fight = staking("dark-ages", stake_damage_bonus=False)
    assert fight.do("hits 1").asks("damage", "Ana") == (4, 6)


def test_c_stake_bars_blood_until_it_is_pulled():
    fight = staking("v20").do("hits 1", "hits 3").finish()
    assert fight.refusal("mend Bo") == "C-STAKE"
    assert fight.do("unflag Bo staked", "mend Bo").marks("Bo") == {"lethal": 2}


def test_c_stake_must_be_wood():
    fight = v20("set Bo vampire", "attack Ana Bo at=heart defense=none", "hits 1", "hits 4")
    assert "staked" not in fight.finish().flags("Bo")


@pytest.mark.parametrize(
    ("feet", "dice", "soak", "kind"), [(39, 3, 5, "bashing"), (250, 10, 1, "lethal")]
)
def test_c_fall(feet, dice, soak, kind):
    fight = v20("set Bo armor=kevlar-vest", f"fall Bo {feet}")
    assert fight.asks("damage", "Bo") == (dice, 6)
    assert fight.do("hits 3").asks("soak", "Bo") == (soak, 6)
    assert fight.do("hits 1").marks("Bo") == {kind: 2}


@pytest.mark.parametrize(
    ("source", "difficulty"),
    [
        *(("candle", 3), ("torch", 5), ("hearth", 7), ("pyre", 9), ("molten", 10)),
        *(("twilight", 3), ("clothed", 5), ("window", 7), ("overcast", 9), ("sun", 10)),
    ],
)
def test_c_burn_soak_difficulty(source, difficulty):
    fight = v20("set Ana fortitude=2 armor=riot-gear", f"burn Ana 2 {source}")
    assert fight.asks("soak", "Ana") == (2, difficulty)
    assert fight.do("hits 1").marks("Ana") == {"aggravated": 1}


def test_c_burn_in_dark_ages_takes_fortitude_to_soak():
    assert dark_ages("set Ana fortitude=1", "burn Ana 1 torch").asks("soak", "Ana") == (4, 5)
    assert dark_ages("burn Ana 1 torch").marks("Ana") == {"aggravated": 1}


def test_c_burn_each_round_until_put_out():
    fight = v20("start", "burn Ana 2 torch", "next round", "unflag Ana burning", "next round")
    assert fight.marks("Ana") == {"aggravated": 4}
    assert fight.refusal("burn Bo 1 sun") == "C-BURN"
