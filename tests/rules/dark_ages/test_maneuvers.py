import pytest

from tests.rules.classic.duel import dark_ages


def blow(options, *lines):
    """The attack roll, the damage pool and the mark left by one level, against Bo."""
    fight = dark_ages(*lines, f"attack Ana Bo {options} defense=none")
    attack = fight.asks("attack", "Ana")
    damage = fight.do("hits 1").roll("damage", "Ana").pool
    return attack, damage, *fight.do("hits 1").finish().marks("Bo")


def test_da_strike():
    assert blow("strike") == ((7, 6), 5, "lethal")
    assert dark_ages().refusal("attack Bo Ana strike") == "DA-STRIKE"


def test_da_strike_with_a_javelin_is_melee():
    assert blow("strike with=javelin") == ((7, 6), 5, "lethal")


def test_da_punch():
    assert blow("punch") == ((5, 6), 3, "bashing")
    assert blow("punch gauntlets") == ((5, 7), 4, "bashing")


def test_da_kick():
    assert blow("kick") == ((5, 7), 4, "bashing")


@pytest.mark.parametrize(
    ("kind", "mark"), [("vampire", "aggravated"), ("werewolf", "aggravated"), ("beast", "lethal")]
)
def test_da_claw(kind, mark):
    assert blow("claw", f"set Ana {kind}", "set Bo vampire", "flag Ana claws") == ((6, 6), 4, mark)


def test_da_claw_needs_claws():
    assert dark_ages().refusal("attack Ana Bo claw") == "DA-CLAW"


def test_da_sweep():
    assert blow("sweep") == ((5, 7), 3, "bashing")
    assert blow("sweep with=quarterstaff") == ((7, 7), 5, "bashing")


@pytest.mark.parametrize(("answers", "flags"), [(["hits 1"], set()), (["hits 0"] * 2, {"prone"})])
def test_da_sweep_calls_for_balance_even_if_soaked(answers, flags):
    fight = dark_ages("attack Ana Bo sweep defense=none", "hits 1", "hits 1", "hits 1")
    assert fight.asks("balance", "Bo") == (4, 8)
    assert fight.do(*answers).flags("Bo") == flags


@pytest.mark.parametrize(
    ("lines", "weapon"), [((), "short-bow"), (("flag Ana disarmed",), "broadsword")]
)
def test_da_sweep_needs_a_melee_weapon_in_hand(lines, weapon):
    assert dark_ages(*lines).refusal(f"attack Ana Bo sweep with={weapon}")


def test_da_tackle():
    assert blow("tackle", "set Ana str=4") == ((6, 7), 5, "bashing")
    fight = dark_ages("attack Ana Bo tackle defense=none", "hits 1", "hits 0")
    assert fight.asks("balance", "Ana") == (5, 7)
    assert fight.do("hits 0", "hits 0").asks("balance", "Bo") == (4, 7)
    assert fight.do("hits 0").asks("recover", "Bo") == (4, 6)
    assert fight.do("hits 0").flags("Bo") == {"prone", "unbalanced"}
    assert fight.flags("Ana") == {"prone"}


def test_da_tackle_unbalances_through_the_next_round():
    fight = dark_ages("start", "attack Ana Bo tackle defense=none", "hits 1", "hits 0")
    fight.do("hits 1", "hits 1")
    for difficulty in (7, 7, 6):
        assert fight.do("attack Bo Ana defense=none").asks("attack", "Bo") == (6, difficulty)
        fight.finish().do("next round")


def disarming():
    return dark_ages("set Bo weapon=dagger armor=leather", "attack Ana Bo disarm defense=none")


@pytest.mark.parametrize(("damage", "flags"), [(2, set()), (3, {"disarmed"})])
def test_da_disarm_must_beat_strength(damage, flags):
    fight = disarming()
    assert fight.asks("attack", "Ana") == (7, 7)
    assert fight.do("hits 2").asks("damage", "Ana") == (6, 6)
    fight.do(f"hits {damage}")
    assert (fight.question, fight.marks("Bo"), fight.flags("Bo")) == (None, {}, flags)


def test_da_disarm_takes_the_weapon_until_it_is_picked_up():
    fight = disarming().do("hits 1", "hits 3")
    assert fight.refusal("attack Bo Ana strike") == "DA-STRIKE"
    assert fight.refusal("attack Ana Bo defense=parry") == "DA-PARRY"
    assert (fight.do("use Bo pick-up").flags("Bo"), fight["Bo"].turn.left) == (set(), 0)


def test_da_disarm_botch():
    assert disarming().do("botch", "ok").flags("Ana") == {"disarmed"}
    fight = disarming().do("botch", "choose struck")
    assert fight.asks("damage", "Bo") == (3, 6)
    assert fight.do("hits 2", "hits 1").marks("Ana") == {"lethal": 1}


def test_da_disarm_failure_offers_the_weapon_bash():
    assert "weapon bash" in disarming().do("hits 0").log[-1]


@pytest.mark.parametrize(
    ("sheet", "options", "pools"),
    [
        ("melee=4", "split=5+2", (4, 3)),
        ("dex=5 melee=4", "", (6, 5)),
        ("dex=5 melee=4 armor=mail", "rear split=5+3", (6, 5)),
        ("melee=6", "split=3+3+3", (4, 4, 4)),
    ],
)
def test_da_double_knife_divides_adds_and_caps(sheet, options, pools):
    fight = dark_ages(f"set Ana weapon=dagger {sheet}")
    fight.do(f"attack Ana Bo double-knife {options} defense=none")
    for pool in pools:
        assert fight.asks("attack", "Ana") == (pool, 7)
        fight.do("hits 0")
    assert (fight.question, fight["Ana"].turn.used) == (None, 1)


@pytest.mark.parametrize(
    "options", ["with=broadsword", "with=dagger split=2+2+2", "with=dagger split=4+4"]
)
def test_da_double_knife_limits(options):
    assert dark_ages().refusal(f"attack Ana Bo double-knife {options}") == "DA-DOUBLE-KNIFE"


def test_da_double_knife_needs_melee_four():
    fight = dark_ages("set Ana melee=3 weapon=knife")
    assert fight.refusal("attack Ana Bo double-knife") == "DA-DOUBLE-KNIFE"


def test_da_double_knife_is_defended_and_soaked_apart():
    fight = dark_ages("set Ana weapon=dagger", "set Bo vampire", "declare Bo full-defense")
    fight.do("attack Ana Bo double-knife defense=dodge")
    for dodge in (4, 3):
        assert fight.do("hits 2").asks("defense", "Bo") == (dodge, 6)
        assert fight.do("hits 1", "hits 1").asks("soak", "Bo") == (2, 6)
        fight.do("hits 1")


def test_da_double_knife_caps_a_specialty_too():
    fight = dark_ages("attack Ana Bo double-knife with=dagger specialty defense=none")
    assert fight.asks("attack", "Ana") == (4, 7)


@pytest.mark.parametrize("gear", ["offhand=dagger", "weapon=dagger offhand=broadsword"])
def test_da_paired_takes_the_better_weapon(gear):
    assert blow("paired", f"set Ana {gear}") == ((7, 7), 6, "lethal")


def test_da_paired_needs_two_weapons_and_five_dice_before_penalties():
    assert dark_ages().refusal("attack Ana Bo paired") == "DA-PAIRED"
    fight = dark_ages("set Ana offhand=dagger melee=1")
    assert fight.refusal("attack Ana Bo paired") == "DA-PAIRED"
    fight.do("set Ana melee=2", "damage Ana 2 lethal", "attack Ana Bo paired defense=none")
    assert fight.asks("attack", "Ana") == (4, 7)


def test_da_paired_skill_is_needed_for_separate_actions_too():
    fight = dark_ages("set Ana offhand=dagger melee=1", "declare Ana actions=2")
    fight.do("attack Ana Bo defense=none").finish()
    assert fight.refusal("attack Ana Bo with=dagger") == "DA-PAIRED"


def test_da_paired_not_with_a_two_handed_weapon():
    fight = dark_ages("set Ana weapon=poleaxe offhand=dagger")
    assert fight.refusal("attack Ana Bo paired") == "DA-PAIRED"


def test_da_shield_bash():
    lines = ("set Ana shield=buckler str=4", "engage Ana Bo")
    assert blow("shield-bash", *lines) == ((8, 8), 3, "bashing")


def test_da_shield_bash_needs_a_recent_foe():
    fight = dark_ages("set Ana shield=buckler", "start")
    assert fight.refusal("attack Ana Bo shield-bash") == "DA-SHIELD-BASH"
    fight.do("attack Bo Ana defense=none").finish().do("next round")
    assert fight.do("attack Ana Bo shield-bash defense=none").roll("attack", "Ana")
    assert fight.do("cancel", "next round").refusal("attack Ana Bo shield-bash") == "DA-SHIELD-BASH"


def test_da_shield_bash_costs_initiative_for_one_round():
    fight = dark_ages("set Ana shield=buckler", "start", "engage Ana Bo")
    fight.do("attack Ana Bo shield-bash defense=none", "hits 1", "hits 0")
    assert [fight.do("next round")["Bo"].place.score for _ in range(2)] == [9, 11]


def test_da_disarm_ruled_a_hit_is_no_botch():
    fight = dark_ages("set Bo weapon=dagger", "attack Ana Bo disarm result=hit defense=none")
    fight.do("botch").finish()
    assert (fight.flags("Ana"), fight.flags("Bo")) == (set(), {"disarmed"})
