import pytest

from tests.rules.classic.duel import both_editions, dark_ages, duel, v20


def outcome(fight):
    return fight.last_roll.successes, fight.last_roll.outcome


@both_editions
def test_c_pool_counts_dice_that_reach_the_difficulty(rules):
    fight = duel(rules, "roll Ana dex+athletics")
    assert fight.asks("free", "Ana") == (5, 6)
    assert outcome(fight.do("dice 5 6 7 10 2")) == (3, "success")


@pytest.mark.parametrize(
    ("options", "settings", "difficulty"),
    [
        ("diff=+9", {}, 10),
        ("diff=+9", {"max_difficulty": 9}, 9),
        ("diff=-9", {}, 2),
        ("kick at=eye diff=+2 without=DA-TARGET", {}, 9),
        ("kick at=eye diff=-3", {"max_difficulty": 8}, 7),
    ],
)
def test_c_pool_clamps_once_after_summing(options, settings, difficulty):
    fight = dark_ages(f"attack Ana Bo {options} defense=none", **settings)
    assert fight.roll("attack", "Ana").difficulty == difficulty


def test_c_pool_thresholds_cost_successes():
    fight = v20("roll Ana 4 diff=11", thresholds=True)
    assert fight.asks("free", "Ana") == (4, 9)
    assert outcome(fight.do("dice 9 9 10 8")) == (1, "success")


@both_editions
def test_c_pool_of_nothing_cannot_be_rolled(rules):
    fight = duel(rules)
    assert fight.refusal("attack Ana Bo punch dice=-5") == "C-POOL"
    assert fight.refusal("attack Ana Bo punch dice=-5 defense=dodge") == "C-POOL"
    assert fight.refusal("roll Ana 2 dice=-2") == "C-POOL"


def test_c_ones_cancel_successes():
    assert outcome(v20("roll Ana 4", "dice 7 8 9 1")) == (2, "success")
    assert outcome(v20("roll Ana 4", "dice 7 8 9 1", ones_cancel=False)) == (3, "success")
    assert outcome(v20("roll Ana 4 without=C-ONES", "dice 7 8 9 1")) == (3, "success")


@pytest.mark.parametrize(
    ("faces", "result"), [("1 2 5", "botch"), ("1 1 6", "failure"), ("2 3 5", "failure")]
)
def test_c_botch_needs_a_one_and_no_success(faces, result):
    assert outcome(v20("roll Ana 3", f"dice {faces}")) == (0, result)


def test_c_specialty_doubles_tens_in_v20():
    assert outcome(v20("roll Ana 3 specialty", "dice 10 7 2")) == (3, "success")
    assert outcome(v20("roll Ana 3 specialty", "hits 3 tens=1")) == (3, "success")


def test_c_specialty_adds_a_die_in_dark_ages():
    assert outcome(dark_ages("roll Ana 3 specialty", "dice 10 7 2 2")) == (2, "success")


def test_c_specialty_rerolls_tens():
    fight = v20("roll Ana 3 specialty", "dice 10 10 2", specialty="reroll-tens")
    assert fight.asks("reroll", "Ana") == (2, 6)
    assert outcome(fight.do("dice 10 1", "dice 6")) == (4, "success")


def test_c_willpower_buys_a_success_that_ones_cannot_cancel():
    fight = v20("roll Ana 3 willpower", "dice 1 1 2")
    assert outcome(fight) == (1, "success")
    assert fight["Ana"].stock("willpower") == 4


def test_c_willpower_once_a_round():
    fight = v20("start", "roll Ana 3 willpower", "hits 0")
    assert fight.refusal("attack Ana Bo willpower") == "C-WILLPOWER"
    assert fight.refusal("use Ana ignore-wounds") == "C-WILLPOWER"
    assert outcome(fight.do("next round", "roll Ana 3 willpower", "hits 1")) == (2, "success")


def test_c_willpower_as_three_dice():
    fight = v20("roll Ana 2 willpower", willpower="three-dice")
    assert outcome(fight.do("dice 1 2 2 2 2")) == (0, "botch")


def test_c_willpower_lifts_wounds_for_one_round():
    fight = v20("start", "damage Ana 4 lethal", "use Ana ignore-wounds", "roll Ana 5")
    assert fight.asks("free", "Ana") == (5, 6)
    assert fight.finish().do("next round", "roll Ana 5").asks("free", "Ana") == (3, 6)


@pytest.mark.parametrize(
    ("ability", "difficulty"),
    [
        *((name, 7) for name in ("melee", "firearms", "archery", "stealth", "survival")),
        *((name, 6) for name in ("brawl", "athletics", "alertness")),
    ],
)
def test_c_untrained(ability, difficulty):
    assert v20("add Cy", f"roll Cy dex+{ability}").asks("free", "Cy") == (2, difficulty)


def test_c_untrained_spares_a_finished_pool():
    fight = v20("add Cy mortal attack=5 damage=4 weapon=knife", "attack Cy Bo defense=none")
    assert fight.asks("attack", "Cy") == (5, 6)
    assert fight.do("hits 1").asks("damage", "Cy") == (4, 6)


def test_c_damage_roll_has_a_die_and_cannot_botch():
    fight = v20("attack Ana Bo damage=-9 diff=+2 defense=none", "hits 1")
    assert fight.asks("damage", "Ana") == (1, 6)
    assert outcome(fight.do("dice 1")) == (0, "failure")


@pytest.mark.parametrize(
    ("settings", "levels"),
    [({}, 2), ({"ones_on_damage": False}, 3), ({"ones_on_soak": False}, 1)],
)
def test_c_damage_roll_ones_are_house_rules(settings, levels):
    fight = v20("damage Ana dice=4 lethal", "dice 7 7 7 1", "dice 7 1 2", **settings)
    assert fight.marks("Ana") == {"lethal": levels}


def test_c_wound_damage_can_be_switched_off():
    fight = v20("damage Ana 2 lethal", "attack Ana Bo defense=none without=C-WOUND-DAMAGE")
    assert fight.asks("attack", "Ana") == (6, 6)
    assert fight.do("hits 1").asks("damage", "Ana") == (5, 6)


@pytest.mark.parametrize(
    ("options", "faces", "result"),
    [
        ("without=C-BOTCH", "1 2", (0, "failure")),
        ("specialty without=C-SPECIALTY", "10 2", (1, "success")),
    ],
)
def test_c_botch_and_doubled_tens_can_be_switched_off(options, faces, result):
    assert outcome(v20(f"roll Ana 2 {options}", f"dice {faces}")) == result
