import pytest

from tests.rules.classic.duel import dark_ages


@pytest.mark.parametrize(
    ("weapon", "damage", "kind", "least"),
    [
        ("knife", 1 + 1, "lethal", 1),
        ("dagger", 1 + 1, "lethal", 1),
        ("broadsword", 1 + 2, "lethal", 2),
        ("saber", 1 + 2, "lethal", 2),
        ("bastard-sword", 1 + 3, "lethal", 3),
        ("great-sword", 1 + 5, "lethal", 4),
        ("hatchet", 1 + 1, "lethal", 2),
        ("battle-axe", 1 + 3, "lethal", 3),
        ("poleaxe", 1 + 5, "lethal", 3),
        ("club", 1 + 1, "bashing", 1),
        ("quarterstaff", 1 + 2, "bashing", 1),
        ("mace", 1 + 2, "lethal", 2),
        ("morning-star", 1 + 3, "lethal", 2),
        ("war-hammer", 1 + 3, "lethal", 3),
        ("spear", 1 + 2, "lethal", 2),
        ("stake", 1 + 1, "lethal", 1),
        ("short-bow", 2, "lethal", 2),
        ("long-bow", 4, "lethal", 4),
        ("crossbow", 3, "lethal", 2),
        ("heavy-crossbow", 5, "lethal", 3),
        ("sling", 3, "bashing", 2),
        ("javelin", 1 + 2, "lethal", 2),
        ("throwing-knife", 1, "lethal", 2),
    ],
)
def test_da_heavy_weapons_in_hands_of_strength_one(weapon, damage, kind, least):
    fight = dark_ages("set Ana str=1", f"attack Ana Bo with={weapon} defense=none")
    assert fight.roll("attack", "Ana").difficulty == 6 + least - 1
    assert fight.do("hits 1").asks("damage", "Ana") == (damage, 6)
    assert fight.do("hits 1").finish().marks("Bo") == {kind: 1}


def test_da_heavy_armor():
    fight = dark_ages("set Bo armor=mail", "attack Bo Ana defense=none")
    assert fight.asks("attack", "Bo") == (5, 7)


@pytest.mark.parametrize(
    ("armor", "bashing", "lethal", "dexterity", "perception"),
    [
        ("heavy-clothing", 1, 0, 0, 0),
        ("leather", 2, 1, 0, 0),
        ("composite", 3, 2, 1, 0),
        ("mail", 3, 3, 1, 1),
        ("knight", 4, 4, 2, 2),
    ],
)
def test_da_armor(armor, bashing, lethal, dexterity, perception):
    fight = dark_ages(f"set Ana armor={armor} per=4")
    assert fight.do("damage Ana dice=1 bashing", "hits 1").asks("soak", "Ana") == (3 + bashing, 6)
    fight.do("hits 1", "damage Ana dice=1 lethal", "hits 1")
    assert fight.asks("soak", "Ana") == (3 + lethal, 6)
    assert fight.do("hits 1", "roll Ana dex").asks("free", "Ana") == (3 - dexterity, 6)
    assert fight.do("hits 0", "roll Ana per").asks("free", "Ana") == (4 - perception, 6)


def test_da_armor_can_be_switched_off():
    fight = dark_ages("set Bo vampire armor=leather", "attack Ana Bo defense=none without=DA-ARMOR")
    assert fight.do("hits 1", "hits 1").asks("soak", "Bo") == (2, 6)


@pytest.mark.parametrize(("distance", "difficulty"), [("close", 5), ("normal", 6), ("long", 8)])
def test_da_shoot_range(distance, difficulty):
    fight = dark_ages(f"attack Ana Bo with=short-bow range={distance} defense=none")
    assert fight.asks("attack", "Ana") == (5, difficulty)
    assert fight.do("hits 3").asks("damage", "Ana") == (4, 6)


@pytest.mark.parametrize(("rounds", "pool"), [(1, 6), (2, 7), (3, 7)])
def test_da_shoot_aiming_up_to_perception(rounds, pool):
    fight = dark_ages("start", *("aim Ana", "next round") * rounds)
    assert fight.do("attack Ana Bo with=sling defense=none").asks("attack", "Ana") == (pool, 6)
    assert fight.finish().flags("Ana") == set()


@pytest.mark.parametrize(
    ("bow", "actions"), [("short-bow", 1), ("crossbow", 2), ("heavy-crossbow", 3)]
)
def test_da_shoot_loading(bow, actions):
    fight = dark_ages(f"set Ana weapon={bow}", "start", "attack Ana Bo defense=none").finish()
    for _ in range(actions):
        assert fight.do("next round").refusal("attack Ana Bo") == "DA-SHOOT"
        fight.do("reload Ana")
    assert fight.do("next round", "attack Ana Bo").roll("attack", "Ana")


def test_da_throw_gains_nothing_from_extra_successes():
    fight = dark_ages("set Ana athletics=3", "attack Ana Bo with=javelin range=long defense=none")
    assert fight.asks("attack", "Ana") == (6, 8)
    assert fight.do("hits 4").asks("damage", "Ana") == (5, 6)
