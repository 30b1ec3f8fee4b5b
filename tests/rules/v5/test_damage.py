import pytest

from tests.rules.v5.cast import both_presets, cited, hurt, trio


def struck(target, how, hits, *before, **settings):
    """Ana hits someone who does not defend, with a margin of `hits` - 1."""
    attack = f"attack Ana {target} {how} defense=none"
    return trio(*before, attack, f"hits {hits}", **settings)


@pytest.mark.parametrize(
    ("how", "rating"),
    [
        ("punch", 0),
        *((f"with={name}", 0) for name in ("improvised", "stake")),
        ("with=brass-knuckles", 1),
        *((f"with={name}", 2) for name in ("club", "knife", "crossbow", "light-pistol")),
        ("with=throwing-knife", 2),
        *((f"with={name}", 3) for name in ("sword", "axe", "pistol", "rifle", "shotgun")),
        *((f"with={name}", 4) for name in ("claymore", "magnum", "shotgun range=close")),
    ],
)
def test_v5_damage_is_margin_and_rating(how, rating):
    fight = struck("Bo", f"{how} without=v5-halve", 3)
    assert (fight.question, hurt(fight, "Bo")) == (None, (2 + rating, 0))


@both_presets
@pytest.mark.parametrize(
    ("attack", "defense", "dealt"), [(4, 1, 5), (2, 2, 2), (1, 2, 0), (0, 0, 0)]
)
def test_v5_damage_against_a_dodge(rules, attack, defense, dealt):
    fight = trio("attack Ana Cy with=knife defense=dodge", rules=rules)
    assert hurt(fight.do(f"hits {attack}", f"hits {defense}"), "Cy") == (0, dealt)


@pytest.mark.parametrize(("hits", "cy", "ana"), [(2, (0, 3), (2, 0)), (0, (0, 0), (0, 0))])
def test_v5_damage_of_a_tied_fight_is_margin_one_each(hits, cy, ana):
    fight = trio("set Cy weapon=knife", "attack Ana Cy with=knife defense=fight")
    fight.do(f"hits {hits}", f"hits {hits}")
    assert (hurt(fight, "Cy"), hurt(fight, "Ana")) == (cy, ana)


def test_v5_damage_counts_a_criticals_successes():
    fight = trio("attack Ana Cy with=knife defense=none", "dice 10 10 2 2 / 2")
    assert hurt(fight, "Cy") == (0, 5)


@pytest.mark.parametrize(
    ("kind", "how", "dealt"),
    [
        *((kind, how, (0, 4)) for kind in ("mortal", "ghoul")
          for how in ("with=knife", "with=crossbow", "with=light-pistol")),
        *(("vampire", how, (2, 0)) for how in ("with=knife", "with=crossbow", "with=light-pistol")),
        *((kind, "with=club", (2, 0)) for kind in ("mortal", "ghoul", "vampire")),
        *((kind, "bite", (0, 2)) for kind in ("mortal", "ghoul", "vampire")),
        ("vampire", "with=knife type=aggravated", (0, 4)),
    ],
)  # fmt: skip
def test_v5_type(kind, how, dealt):
    assert hurt(struck("Di", how, 3, f"add Di {kind}"), "Di") == dealt


def test_v5_type_is_named_in_the_log():
    assert "V5-TYPE" in cited(struck("Cy", "with=knife", 3))


@pytest.mark.parametrize(
    ("armor", "how", "dealt"),
    [
        ("heavy-leather", "with=sword", (1, 3)),
        ("heavy-leather", "with=pistol", (0, 5)),
        ("ballistic-cloth", "with=pistol", (1, 3)),
        ("kevlar-vest", "with=pistol", (2, 1)),
        ("tactical", "with=pistol", (3, 0)),
        ("kevlar-vest", "bite", (1, 0)),
        ("tactical", "with=club", (2, 0)),
        ("tactical", "with=pistol without=v5-armor", (0, 5)),
    ],
)
def test_v5_armor_turns_aggravated_into_superficial(armor, how, dealt):
    assert hurt(struck("Cy", how, 3, f"set Cy armor={armor}"), "Cy") == dealt


def test_v5_armor_subtracts_nothing_and_stops_no_fire():
    fight = struck("Bo", "with=pistol", 3, "set Bo armor=tactical")
    assert hurt(fight.do("burn Bo 2 fire"), "Bo") == (3, 2)


@pytest.mark.parametrize(("typed", "dice"), [("dex+athletics", 3), ("str+brawl", 7)])
def test_v5_armor_tactical_costs_a_die_on_dexterity(typed, dice):
    assert trio("set Ana armor=tactical", f"roll Ana {typed}").question.pool == dice


@pytest.mark.parametrize("name", ["Bo", "Cy"])
@pytest.mark.parametrize(("points", "marked"), [(1, 1), (2, 1), (3, 2), (6, 3)])
def test_v5_halve_rounds_up_for_everyone(name, points, marked):
    assert hurt(trio(f"damage {name} {points} superficial"), name) == (marked, 0)


def test_v5_halve_is_per_hit_and_spares_raw_and_aggravated():
    fight = trio("damage Bo 1 sup", "damage Bo 1 sup", "damage Bo 2 sup raw", "damage Bo 2 agg")
    assert hurt(fight, "Bo") == (4, 2)


@pytest.mark.parametrize(("hits", "dealt"), [(2, 0), (3, 2), (5, 4)])
def test_v5_called_shot_costs_two_successes(hits, dealt):
    assert hurt(struck("Cy", "with=knife at=hand", hits), "Cy") == (0, dealt)


def test_v5_called_shot_in_a_contest():
    fight = trio("attack Ana Cy with=knife at=hand defense=dodge", "hits 3", "hits 2")
    assert hurt(fight, "Cy") == (0, 0)


@pytest.mark.parametrize(("hits", "staked"), [(7, False), (8, True)])
def test_v5_called_stake_paralyzes_at_five_before_halving(hits, staked):
    fight = struck("Bo", "with=stake at=heart dice=+3", hits).finish()
    assert ("staked" in fight.flags("Bo")) == staked
    assert hurt(fight, "Bo") == (3 if staked else 2, 0)


def test_v5_called_stake_is_judged_before_fortitude():
    tough = ("set Bo fortitude=4 powers=toughness", "use Bo toughness", "hits 1")
    fight = struck("Bo", "with=stake at=heart dice=+3", 8, *tough).finish()
    assert ("staked" in fight.flags("Bo"), hurt(fight, "Bo")) == (True, (1, 0))


@pytest.mark.parametrize(
    ("how", "hits", "fate"),
    [
        ("with=claymore at=head", 9, {"dead"}),
        ("with=claymore at=head", 8, set()),
        ("with=claymore", 9, set()),
        ("with=knife at=head", 11, set()),
        ("with=knife at=heart", 9, set()),
        ("with=stake", 9, set()),
    ],
)
def test_v5_called_beheading_takes_a_large_blade_and_ten(how, hits, fate):
    assert struck("Bo", f"{how} dice=+6", hits).finish().flags("Bo") == fate


@pytest.mark.parametrize(
    ("potency", "errata", "dealt"), [(1, True, 2), (5, True, 4), (5, False, 3), (0, False, 0)]
)
def test_v5_burn_of_the_sun_is_bane_severity(potency, errata, dealt):
    fight = trio(f"set Bo potency={potency}", "burn Bo sun", errata=errata)
    assert hurt(fight, "Bo") == (0, dealt)
    assert fight.refusal("burn Cy sun") == "V5-BURN"


def test_v5_burn_goes_on_each_round_until_put_out():
    fight = trio("start", "burn Cy 2 fire", "next round", "unflag Cy burning", "next round")
    assert hurt(fight, "Cy") == (0, 4)


def test_v5_burn_a_fall_is_one_superficial_a_meter():
    assert hurt(trio("fall Cy 7"), "Cy") == (4, 0)
