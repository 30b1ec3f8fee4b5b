import pytest

from tests.rules.classic.duel import dark_ages


def defending(sheet, options):
    return dark_ages(f"set Bo {sheet}", "flag Ana claws", f"attack Ana Bo {options}", "hits 1")


@pytest.mark.parametrize(
    ("sheet", "attack", "pool"),
    [("brawl=1", "punch", 4), ("brawl=3", "with=club", 6), ("brawl=1 armor=leather", "strike", 4)],
)
def test_da_block(sheet, attack, pool):
    assert defending(sheet, f"{attack} defense=block").asks("defense", "Bo") == (pool, 6)


@pytest.mark.parametrize(
    ("sheet", "attack"),
    [
        ("brawl=2", "with=club"),
        ("brawl=5", "strike"),
        ("armor=leather", "claw"),
        ("armor=leather", "with=sling"),
    ],
)
def test_da_block_limits(sheet, attack):
    fight = dark_ages(f"set Bo {sheet}", "flag Ana claws")
    assert fight.refusal(f"attack Ana Bo {attack} defense=block") == "DA-BLOCK"


@pytest.mark.parametrize(
    ("options", "difficulty"),
    [
        ("strike", 6),
        ("kick", 5),
        ("strike cramped", 7),
        ("strike cover=adjacent", 6),
        ("with=short-bow cramped", 6),
        ("with=short-bow cover=adjacent", 2),
        ("with=short-bow cover=diving", 4),
        ("with=short-bow cover=partial", 7),
        ("with=short-bow cover=open", 8),
    ],
)
def test_da_dodge_table(options, difficulty):
    assert defending("dex=3", f"{options} defense=dodge").asks("defense", "Bo") == (4, difficulty)


def test_da_dodge_rating_replaces_athletics():
    assert defending("dodge=3", "defense=dodge").asks("defense", "Bo") == (6, 6)


def test_da_dodge_remembers_cover():
    fight = defending("dex=3", "with=javelin cover=diving defense=dodge").finish()
    assert fight.do("start", "attack Ana Bo with=javelin", "hits 1").asks("defense", "Bo") == (4, 4)


def sharing(*lines):
    fight = dark_ages("add Cy melee=2 weapon=dagger", "add Di", "start", *lines)
    return fight.do("attack Ana Bo defense=dodge against=3", "hits 2")


def test_da_dodge_many_spends_one_roll_attack_by_attack():
    fight = sharing()
    assert fight.asks("defense", "Bo") == (4, 8)
    assert fight.do("hits 3").question is None
    assert fight.do("attack Cy Bo defense=dodge", "hits 3").asks("damage", "Cy") == (4, 6)


def test_da_dodge_many_lasts_the_round():
    fight = sharing().do("hits 4", "next round", "attack Ana Bo defense=dodge", "hits 1")
    assert fight.asks("defense", "Bo") == (4, 6)


@pytest.mark.parametrize(("foes", "difficulty"), [("Cy", 8), ("Cy Di", 8), ("Cy Di Ed", 9)])
def test_da_dodge_many_and_outnumbered_are_one_penalty(foes, difficulty):
    assert sharing("add Ed", f"engage Bo {foes}").asks("defense", "Bo") == (4, difficulty)


def test_da_dodge_many_that_is_used_up_still_meets_the_next_attacker():
    fight = sharing().do("hits 2", "attack Cy Bo defense=dodge", "hits 1")
    assert fight.asks("damage", "Cy") == (3, 6)


@pytest.mark.parametrize(
    ("sheet", "options", "difficulty"),
    [
        ("weapon=broadsword", "defense=parry", 6),
        ("weapon=broadsword", "punch defense=parry", 7),
        ("weapon=broadsword", "claw defense=parry", 7),
        ("weapon=broadsword offhand=dagger", "defense=offhand", 5),
        ("shield=buckler", "defense=shield", 5),
        ("shield=large-shield str=1", "punch defense=shield", 5),
    ],
)
def test_da_parry(sheet, options, difficulty):
    assert defending(sheet, options).asks("defense", "Bo") == (5, difficulty)


@pytest.mark.parametrize(
    "options",
    [
        "with=short-bow defense=parry",
        "with=javelin defense=shield",
        "rear defense=shield",
        "flank defense=shield",
    ],
)
def test_da_parry_limits(options):
    fight = dark_ages("set Bo weapon=broadsword shield=buckler")
    assert fight.refusal(f"attack Ana Bo {options}") == "DA-PARRY"


def test_da_parry_not_against_twice_the_strength():
    fight = dark_ages("set Bo weapon=broadsword", "boost Ana str=1")
    assert fight.refusal("attack Ana Bo defense=parry") == "DA-PARRY"
    assert fight.do("attack Ana Bo defense=parry force", "hits 1").asks("defense", "Bo") == (5, 6)


@pytest.mark.parametrize(
    ("sheet", "melee", "missile"),
    [
        ("shield=buckler", 6, 6),
        ("shield=medium-shield", 7, 7),
        ("shield=large-shield", 7, 8),
        ("offhand=dagger", 7, 6),
        ("weapon=broadsword", 6, 6),
        ("shield=medium-shield offhand=dagger", 7, 7),
    ],
)
def test_da_passive_ratings(sheet, melee, missile):
    fight = dark_ages(f"set Bo {sheet}", "attack Ana Bo defense=none")
    assert fight.asks("attack", "Ana") == (7, melee)
    fight.finish().do("attack Ana Bo with=short-bow")
    assert (fight.asks("attack", "Ana"), fight["Bo"].turn.left) == ((5, missile), 1)


@pytest.mark.parametrize(
    ("options", "difficulty"),
    [
        ("defense=dodge", 7),
        ("defense=parry", 7),
        ("defense=shield", 6),
        ("defense=none without=DA-PASSIVE", 6),
    ],
)
def test_da_passive_or_active_never_both(options, difficulty):
    fight = dark_ages("set Bo weapon=broadsword shield=medium-shield", f"attack Ana Bo {options}")
    assert fight.asks("attack", "Ana") == (7, difficulty)


@pytest.mark.parametrize("guard", ["use Ana guard", "flag Ana guarding"])
def test_da_passive_sword_guards_for_a_round(guard):
    fight = dark_ages("start", guard)
    assert fight.refusal("attack Ana Bo") == "DA-PASSIVE"
    assert fight.do("attack Bo Ana defense=none").asks("attack", "Bo") == (6, 7)
    assert fight.do("cancel", "attack Bo Ana defense=parry").asks("attack", "Bo") == (6, 6)
    assert fight.finish().do("next round").flags("Ana") == set()


def test_da_passive_sword_that_attacked_cannot_guard():
    assert dark_ages("attack Ana Bo defense=none").finish().refusal("use Ana guard") == "DA-PASSIVE"


def battered(options, faces="10 10 1 1 2 2 2", **settings):
    fight = dark_ages("set Bo shield=large-shield", f"attack Ana Bo {options}", **settings)
    return fight.do(f"dice {faces}").finish()


def test_da_shield_wear_weakens_both_uses():
    fight = battered("defense=none", "10 1 2 2 2 2 2")
    assert fight.do("attack Ana Bo").asks("attack", "Ana") == (7, 6)
    assert fight.finish().do("attack Ana Bo with=short-bow").asks("attack", "Ana") == (5, 7)
    assert fight.finish().do("attack Ana Bo defense=shield", "hits 1").asks("defense", "Bo") == (
        4,
        5,
    )


@pytest.mark.parametrize(
    ("options", "settings", "points"),
    [
        ("defense=none", {}, 2),
        ("defense=shield", {}, 2),
        ("defense=none rear dice=-1", {}, 0),
        ("defense=none punch dice=+2", {}, 0),
        ("defense=none without=DA-SHIELD-WEAR", {}, 0),
        ("defense=none", {"shield_wear": False}, 0),
    ],
)
def test_da_shield_wear_from_melee_tens(options, settings, points):
    assert battered(options, **settings)["Bo"].stock("shield_damage") == points


def test_da_shield_wear_comes_after_the_attack():
    fight = dark_ages("set Bo shield=buckler", "attack Ana Bo defense=shield", "hits 2 tens=2")
    assert fight.asks("defense", "Bo") == (5, 5)
    assert fight.finish()["Bo"].stock("shield_damage") == 2


def test_da_shield_wear_from_tens_that_are_rolled_again():
    fight = battered("defense=none specialty", specialty="reroll-tens")
    assert fight["Bo"].stock("shield_damage") == 2
