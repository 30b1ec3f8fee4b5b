import pytest

from tests.rules.v5.cast import book, both_presets, hurt, pool, trio

GUARD = "add Guard mortal physical=5 social=3 mental=4 health=6"


@both_presets
@pytest.mark.parametrize(
    ("how", "dice"),
    [
        ("punch", 7),
        ("with=brass-knuckles", 7),
        ("with=sword", 5),
        ("with=axe", 6),
        ("with=claymore", 6),
        ("with=throwing-knife", 4),
        ("throw with=knife", 4),
        ("with=pistol", 6),
        ("with=crossbow", 6),
    ],
)
def test_v5_pools(rules, how, dice):
    assert pool(trio(f"attack Ana Bo {how} defense=dodge", rules=rules), "attack", "Ana") == dice


def test_v5_pools_default_to_the_weapon_in_hand():
    fight = trio("set Ana weapon=axe", "attack Ana Bo defense=dodge")
    assert pool(fight, "attack", "Ana") == 6
    fight.do("cancel", "flag Ana disarmed", "attack Ana Bo defense=dodge")
    assert pool(fight, "attack", "Ana") == 7


@pytest.mark.parametrize("how", ["shoot", "strike", "shoot with=sword", "strike with=pistol"])
def test_v5_pools_need_a_fitting_weapon(how):
    assert trio().refusal(f"attack Ana Bo {how}") == "V5-POOLS"


@pytest.mark.parametrize(
    ("line", "dice"),
    [
        ("attack Guard Ana defense=none", 5),
        ("attack Guard Ana with=pistol defense=none", 5),
        ("attack Guard Ana with=club defense=none", 7),
        ("roll Guard man+subterfuge", 3),
        ("roll Guard wits+awareness", 4),
    ],
)
def test_v5_pools_of_an_npc_are_standard_or_exceptional(line, dice):
    assert trio(f"{GUARD} melee=7", line).question.pool == dice


def test_v5_pools_stabbing_with_a_throwing_knife_is_melee():
    fight = trio("attack Ana Bo strike with=throwing-knife defense=none")
    assert pool(fight, "attack", "Ana") == 5


def test_v5_pools_a_thrown_gun_is_an_improvised_weapon():
    fight = trio("attack Ana Cy throw with=magnum defense=none", "hits 2")
    assert hurt(fight, "Cy") == (1, 0)


def test_v5_pools_an_npc_with_no_listed_gun_still_shoots_bullets():
    fight = trio(f"{GUARD} damage=2", "attack Guard Cy shoot defense=none", "hits 2")
    assert hurt(fight, "Cy") == (0, 3)


@both_presets
@pytest.mark.parametrize(("before", "option"), [("engage Ana Bo", ""), ("start", "range=close")])
def test_v5_gun_close_is_strength_against_a_close_defense(rules, before, option):
    fight = trio(before, f"attack Ana Bo with=pistol {option} defense=fight", rules=rules)
    assert pool(fight, "attack", "Ana") == 8
    assert pool(fight.do("hits 2"), "defense", "Bo") == 5


def test_v5_gun_close_leaves_cover_no_use():
    fight = trio("attack Ana Bo with=pistol range=close cover=full defense=dodge", "hits 2")
    assert pool(fight, "defense", "Bo") == 6


@pytest.mark.parametrize(
    ("setting", "attack", "dice"),
    [
        ("table", "Bo with=rifle", 8),
        ("table", "Cy with=rifle", 6),
        ("book", "Bo with=pistol", 8),
        ("book", "Bo with=rifle", 6),
        ("book", "Cy with=pistol", 4),
        ("book", "Cy with=rifle", 2),
    ],
)
def test_v5_gun_close_large_guns_and_outside_targets(setting, attack, dice):
    fight = trio("engage Ana Bo", f"attack Ana {attack} defense=none", gun_close=setting)
    assert pool(fight, "attack", "Ana") == dice


def test_v5_gun_close_can_be_dropped():
    fight = trio("engage Ana Bo", "attack Ana Bo with=pistol defense=none without=v5-gun-close")
    assert pool(fight, "attack", "Ana") == 6


def test_v5_gun_close_by_the_book_hinders_fighting_back_with_a_rifle():
    fight = book("set Ana weapon=rifle", "attack Bo Ana defense=fight", "hits 1")
    assert pool(fight, "defense", "Ana") == 6


@pytest.mark.parametrize(
    ("lines", "dice"),
    [
        (["scene dark"], 5),
        (["scene dark", "scene light"], 7),
        (["scene dark", "flag Ana night-sight"], 7),
        (["flag Ana blind"], 5),
        (["scene dark", "flag Ana blind"], 5),
    ],
)
def test_v5_dark(lines, dice):
    assert pool(trio(*lines, "attack Ana Bo defense=none"), "attack", "Ana") == dice
