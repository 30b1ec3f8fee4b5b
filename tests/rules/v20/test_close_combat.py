import pytest

from tests.rules.classic.duel import v20


def blow(options, *lines):
    """The attack roll, the damage pool and the mark left by two levels, against Bo."""
    fight = v20(*lines, f"attack Ana Bo {options} defense=none")
    attack = fight.asks("attack", "Ana")
    damage = fight.do("hits 1").roll("damage", "Ana").pool
    return attack, damage, *fight.do("hits 2").finish().marks("Bo")


HELD = ("set Bo vampire", "start", "attack Ana Bo hold defense=none", "hits 1", "next round")


@pytest.mark.parametrize(
    ("weapon", "damage", "kind"),
    [
        *(("sap", 4, "bashing"), ("club", 5, "bashing"), ("knife", 4, "lethal")),
        *(("sword", 5, "lethal"), ("axe", 6, "lethal"), ("stake", 4, "lethal")),
    ],
)
def test_v20_strike(weapon, damage, kind):
    assert blow(f"with={weapon}") == ((7, 6), damage, kind)


def test_v20_strike_closing_on_a_longer_weapon():
    assert blow("closing") == ((6, 6), 5, "lethal")


def test_v20_punch():
    assert blow("punch") == ((5, 6), 3, "bashing")


def test_v20_kick():
    assert blow("kick") == ((5, 7), 4, "bashing")


def test_v20_claw():
    assert v20().refusal("attack Ana Bo claw") == "V20-CLAW"
    assert blow("claw", "flag Ana claws", "set Bo vampire") == ((5, 6), 4, "aggravated")


def test_v20_bite():
    assert v20().refusal("attack Ana Bo bite") == "V20-BITE"
    assert blow("bite", *HELD) == ((8, 6), 4, "aggravated")


def test_v20_bite_of_a_beast_is_lethal():
    assert blow("bite", "set Ana beast", *HELD) == ((8, 6), 4, "lethal")


def test_v20_bite_as_a_kiss_only_starts_feeding():
    fight = v20("set Ana blood=1", *HELD, "attack Ana Bo kiss", "hits 3", "feed Ana")
    assert (fight.marks("Bo"), fight["Ana"].stock("blood")) == ({}, 4)


@pytest.mark.parametrize("name", ["hold", "grapple"])
@pytest.mark.parametrize(("hits", "flags"), [(2, {"held"}), (3, set())])
def test_v20_hold(name, hits, flags):
    fight = v20("start", f"attack Ana Bo {name} defense=none", "hits 1")
    assert fight.refusal("attack Bo Ana") == "V20-HOLD"
    assert fight.do("next", "hits 2").asks("struggle", "Bo") == (5, 6)
    assert (fight.do(f"hits {hits}").flags("Bo"), fight.marks("Bo")) == (flags, {})


def clinched():
    return v20("start", "attack Ana Bo clinch defense=none", "hits 1", "hits 0", "next")


def test_v20_clinch():
    assert blow("clinch") == ((5, 6), 3, "bashing")


def test_v20_clinch_each_crushes_without_an_attack_roll():
    fight = clinched().do("choose crush")
    assert fight.asks("damage", "Bo") == (2, 6)
    assert fight.do("hits 0", "next", "choose crush").asks("damage", "Ana") == (3, 6)


def test_v20_clinch_escape():
    assert clinched().do("choose escape", "hits 1", "hits 2").flags("Bo") == set()


def test_v20_sweep():
    assert blow("sweep") == ((5, 7), 3, "bashing")
    fight = v20("attack Ana Bo sweep defense=none", "hits 1", "hits 0")
    assert fight.asks("balance", "Bo") == (4, 8)
    assert fight.do("hits 0", "hits 0").flags("Bo") == {"prone"}


def test_v20_tackle():
    assert blow("tackle") == ((5, 7), 4, "bashing")
    fight = v20("start", "attack Ana Bo tackle defense=none", "hits 1", "hits 0")
    assert fight.asks("balance", "Ana") == (5, 7)
    assert fight.do("hits 1").asks("balance", "Bo") == (4, 7)
    assert fight.do("hits 1", "next round").flags("Bo") == {"unbalanced"}
    assert fight.do("next round").flags("Bo") == set()


def test_v20_disarm():
    fight = v20("set Bo weapon=rifle", "attack Ana Bo disarm defense=none")
    assert fight.asks("attack", "Ana") == (7, 7)
    assert (fight.do("hits 1", "hits 3").flags("Bo"), fight.marks("Bo")) == ({"disarmed"}, {})
    assert fight.refusal("attack Bo Ana with=rifle") == "V20-DISARM"


def test_v20_disarm_botch_does_not_fire_an_empty_gun():
    fight = v20("set Bo weapon=rifle ammo=0", "attack Ana Bo disarm defense=none", "botch")
    assert fight.question is None


@pytest.mark.parametrize(
    ("sheet", "attack", "pool"),
    [
        ("brawl=1", "with=club", 4),
        ("vampire fortitude=1", "type=aggravated", 6),
        ("armor=reinforced-clothing", "strike", 6),
    ],
)
def test_v20_block(sheet, attack, pool):
    fight = v20(f"set Bo {sheet}", f"attack Ana Bo {attack} defense=block", "hits 1")
    assert fight.asks("defense", "Bo") == (pool, 6)


def test_v20_block_limits():
    assert v20().refusal("attack Ana Bo defense=block") == "V20-BLOCK"
    fight = v20("set Bo armor=kevlar-vest")
    assert fight.refusal("attack Ana Bo with=rifle defense=block") == "V20-BLOCK"


@pytest.mark.parametrize("attack", ["punch", "strike", "with=rifle"])
def test_v20_dodge_anything(attack):
    assert v20(f"attack Ana Bo {attack} defense=dodge", "hits 1").asks("defense", "Bo") == (4, 6)


def test_v20_parry_needs_a_weapon_and_a_close_attack():
    assert v20().refusal("attack Ana Bo defense=parry") == "V20-PARRY"
    assert v20().refusal("attack Bo Ana with=rifle defense=parry") == "V20-PARRY"


def test_v20_parry_wounds_a_brawler():
    fight = v20("attack Bo Ana punch defense=parry", "hits 1")
    assert fight.asks("defense", "Ana") == (7, 6)
    assert fight.do("hits 3").asks("damage", "Ana") == (7, 6)
    assert fight.do("hits 2").marks("Bo") == {"lethal": 2}


@pytest.mark.parametrize(
    ("weapon", "attack", "hits"),
    [("club", "punch", 3), ("sword", "with=knife", 3), ("sword", "punch", 1)],
)
def test_v20_parry_otherwise_only_stops_the_blow(weapon, attack, hits):
    fight = v20(f"set Ana weapon={weapon}", f"attack Bo Ana {attack} defense=parry", "hits 1")
    assert fight.do(f"hits {hits}").question is None
