import pytest

from tests.rules.v5.cast import hunger, hurt, pool, trio

SURGE = (1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6)
MEND = (1, 1, 2, 2, 3, 3, 3, 3, 4, 4, 5)
POWER_DICE = (0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5)
REROLL_UP_TO = (0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5)
BANE = (0, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6)
each_potency = pytest.mark.parametrize("potency", range(11))


@pytest.mark.parametrize(
    ("answer", "after"), [("dice 1", 2), ("dice 5", 2), ("dice 6", 1), ("hits 0", 2), ("hits 1", 1)]
)
def test_v5_rouse_raises_hunger_on_a_failure(answer, after):
    fight = trio("rouse Ana")
    assert pool(fight, "rouse", "Ana") == 1
    assert (hunger(fight.do(answer), "Ana"), fight.question) == (after, None)


@pytest.mark.parametrize(("faces", "after"), [("2 6", 1), ("6 2", 1), ("2 2", 2)])
def test_v5_rouse_with_two_dice_passes_on_either(faces, after):
    assert hunger(trio("rouse Ana level=1", f"dice {faces}"), "Ana") == after


@pytest.mark.parametrize("line", ["rouse Ana", "mend Ana", "use Ana blink", "roll Ana 4 surge"])
def test_v5_rouse_is_not_voluntary_at_hunger_five(line):
    fight = trio("set Ana hunger=5 celerity=3 powers=blink", "damage Ana 1 superficial")
    assert fight.refusal(line) == "V5-ROUSE"


def test_v5_rouse_forced_at_hunger_five_tests_frenzy():
    assert trio("set Ana hunger=5", "rouse Ana forced").asks("frenzy", "Ana") == (7, 4)


def test_v5_rouse_raises_hunger_after_the_effect():
    fight = trio("attack Ana Bo surge defense=none", "dice 2")
    assert (pool(fight, "attack", "Ana"), fight.question.hunger) == (9, 1)
    assert hunger(fight.do("hits 1"), "Ana") == 2


@each_potency
@pytest.mark.parametrize("errata", [True, False])
def test_v5_surge_adds_the_tables_dice(potency, errata):
    fight = trio(f"set Ana potency={potency}", "roll Ana 4 surge", "dice 6", errata=errata)
    assert pool(fight, "free", "Ana") == 4 + SURGE[potency] - (not errata)


def test_v5_surge_is_for_one_roll_of_a_vampire():
    fight = trio("attack Ana Bo defense=dodge defense-surge", "hits 1", "dice 3")
    assert pool(fight, "defense", "Bo") == 8
    assert pool(fight.do("hits 2", "roll Bo dex+athletics"), "free", "Bo") == 6
    assert hunger(fight, "Bo") == 1
    assert trio().refusal("attack Cy Bo surge") == "V5-SURGE"


@each_potency
def test_v5_mend_heals_the_tables_superficial_even_on_a_failed_check(potency):
    fight = trio(f"set Ana potency={potency}", "damage Ana 6 sup raw", "mend Ana", "dice 1")
    assert (hurt(fight, "Ana"), hunger(fight, "Ana")) == ((6 - MEND[potency], 0), 2)
    assert "impaired" not in fight.flags("Ana")


def test_v5_mend_is_once_a_round_and_no_action():
    fight = trio("start", "damage Ana 3 sup raw", "mend Ana", "dice 6")
    assert (fight["Ana"].turn.left, fight.refusal("mend Ana")) == (1, "V5-MEND")
    assert hurt(fight.do("next round", "mend Ana", "dice 6"), "Ana") == (1, 0)


def test_v5_mend_that_is_open_does_not_bar_healing():
    assert hurt(trio("damage Ana 1 superficial", "mend Ana", "heal Ana"), "Ana") == (0, 0)


def test_v5_mend_is_not_for_aggravated_damage_or_mortals():
    fight = trio("start", "damage Ana 1 aggravated", "damage Cy 1 superficial")
    assert fight.refusal("mend Ana") == fight.refusal("mend Cy") == "V5-MEND"


@each_potency
def test_v5_potency_gives_power_dice_second_rouse_dice_and_bane(potency):
    fight = trio(f"set Ana potency={potency} potence=1 health=9", "roll Ana str+potence")
    assert pool(fight, "free", "Ana") == 5 + POWER_DICE[potency]
    for level in range(1, 6):
        fight.do("cancel", f"rouse Ana level={level}")
        assert pool(fight, "rouse", "Ana") == 1 + (level <= REROLL_UP_TO[potency])
    assert hurt(fight.do("cancel", "burn Ana sun"), "Ana") == (0, BANE[potency])


@pytest.mark.parametrize(
    ("before", "dice"),
    [
        (["set Ana humanity=8"], 7),
        (["set Ana humanity=9"], 8),
        (["spend Ana willpower=2"], 5),
        (["spend Ana willpower=5"], 2),
        (["spend Ana willpower=5", "set Ana humanity=2"], 1),
        (["damage Ana 6 superficial raw"], 7),
    ],
)
def test_v5_frenzy_rolls_unmarked_willpower_and_a_third_of_humanity(before, dice):
    assert trio(*before, "frenzy Ana diff=2").asks("frenzy", "Ana") == (dice, 2)


@pytest.mark.parametrize(
    ("answer", "frenzy", "actions"),
    [("hits 2", True, 1), ("hits 3", False, 0), ("hits 4 crit", False, 1)],
)
def test_v5_frenzy_outcomes(answer, frenzy, actions):
    ana = trio("start", "frenzy Ana diff=3", answer)["Ana"]
    assert (ana.has("frenzy"), ana.turn.left) == (frenzy, actions)


def test_v5_frenzy_resisted_after_acting_costs_the_next_turn():
    fight = trio("start", "attack Ana Bo defense=none", "hits 0", "frenzy Ana", "hits 3")
    assert fight.do("next round").refusal("attack Ana Bo") == "V5-FRENZY"
    assert fight.state.acting == "Bo"
    assert fight.do("next round").state.acting == "Ana"


def test_v5_frenzy_feels_no_impairment():
    fight = trio("damage Ana 6 sup raw", "frenzy Ana", "hits 0", "attack Ana Bo defense=none")
    assert pool(fight, "attack", "Ana") == 7


@pytest.mark.parametrize(("stains", "aggravated", "dice"), [(3, 0, 7), (4, 1, 5), (6, 3, 5)])
def test_v5_stains_past_the_free_boxes(stains, aggravated, dice):
    fight = trio("stain Ana", f"stain Ana {stains - 1}", "roll Ana str+brawl")
    assert (fight["Ana"].willpower.of("aggravated"), fight.question.pool) == (aggravated, dice)


@pytest.mark.parametrize(("stains", "dice"), [(1, 2), (3, 1), (5, 1)])
@pytest.mark.parametrize(("hits", "humanity"), [(1, 7), (0, 6)])
def test_v5_stains_remorse(stains, dice, hits, humanity):
    fight = trio(f"stain Ana {stains}", "end", "remorse Ana")
    assert (pool(fight, "remorse", "Ana"), fight.question.hunger) == (dice, 0)
    ana = fight.do(f"hits {hits}")["Ana"]
    assert (ana.dots("humanity"), ana.stock("stains")) == (humanity, 0)
