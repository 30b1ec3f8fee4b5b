import pytest

from tests.rules.v5.cast import book, choice, hurt, pool, trio

BRUTAL = "attack Ana Bo brutal defense=none"


def test_v5_brutal_fixes_one_hunger_die_at_ten():
    fight = trio("set Ana hunger=2", BRUTAL)
    roll = fight.roll("attack", "Ana")
    assert (roll.pool, roll.hunger, roll.pinned) == (7, 2, 1)
    fight.do("dice 2 2 2 2 2 / 2")
    assert (fight.last_roll.successes, fight.question) == (1, None)


@pytest.mark.parametrize("dice", ["dice 10 2 2 2 2 2", "hits 4 crit", "hits 4 messy"])
@pytest.mark.parametrize(("answer", "stains"), [("ok", 1), ("choose no", 0)])
def test_v5_brutal_messy_critical_offers_a_stain_and_nothing_else(dice, answer, stains):
    fight = trio(BRUTAL, dice)
    assert (fight.last_roll.successes, fight.last_roll.outcome) == (4, "messy")
    assert choice(fight) == ("stain", "Ana", "yes")
    assert fight.do(answer).question is None
    assert fight["Ana"].stock("stains") == stains


def test_v5_brutal_that_loses_brings_no_stain():
    fight = trio("attack Ana Bo brutal defense=dodge", "hits 4 crit", "hits 5")
    assert (fight.question, fight["Ana"].stock("stains")) == (None, 0)


def test_v5_brutal_needs_a_hunger_die_and_the_tables_rules():
    assert trio().refusal("attack Bo Ana brutal") == "V5-BRUTAL"
    assert trio().refusal("attack Cy Ana brutal") == "V5-BRUTAL"
    assert book().refusal(BRUTAL) == trio(brutal="book").refusal(BRUTAL) == "V5-BRUTAL"


def test_v5_brutal_reminds_the_storyteller_once():
    fight = trio(BRUTAL, "hits 1", BRUTAL, "hits 1")
    assert sum("your call" in line for line in fight.log) == 1


@pytest.mark.parametrize(("weapon", "dice"), [("", 8), ("with=knife", 7), ("with=pistol", 9)])
def test_v5_dirty_rolls_manipulation_with_the_weapons_skill(weapon, dice):
    assert pool(trio(f"attack Ana Bo dirty trick=sand {weapon}"), "attack", "Ana") == dice


@pytest.mark.parametrize(("streetwise", "dice"), [(1, 4), (4, 6)])
def test_v5_dirty_is_met_with_the_better_pool(streetwise, dice):
    fight = trio(f"set Bo streetwise={streetwise}", "attack Ana Bo dirty trick=sand", "hits 1")
    assert pool(fight, "defense", "Bo") == dice


def test_v5_dirty_adds_two_damage_to_that_attack_alone():
    fight = trio("set Cy health=12", "attack Ana Cy dirty trick=sand with=knife")
    assert hurt(fight.do("hits 2", "hits 1"), "Cy") == (0, 5)
    assert hurt(fight.do("attack Ana Cy with=knife defense=none", "hits 1"), "Cy") == (0, 7)


def test_v5_dirty_tricks_are_remembered_by_the_victim():
    fight = trio("attack Ana Bo dirty trick=sand", "hits 3", "hits 0", "start", "next round")
    assert fight.refusal("attack Ana Bo dirty trick=Sand") == "V5-DIRTY"
    assert fight.refusal("attack Cy Bo dirty trick=sand") == "V5-DIRTY"
    assert fight.do("attack Ana Cy dirty trick=sand").roll("attack", "Ana")
    assert fight.do("cancel", "attack Ana Bo dirty trick=feint").roll("attack", "Ana")


def test_v5_dirty_trick_that_is_cancelled_is_forgotten():
    fight = trio("attack Ana Bo dirty trick=sand", "hits 3", "cancel")
    assert fight.do("attack Ana Bo dirty trick=sand").roll("attack", "Ana")


def test_v5_dirty_is_not_in_the_book():
    line = "attack Ana Bo dirty trick=sand"
    assert book().refusal(line) == trio(dirty="book").refusal(line) == "V5-DIRTY"
