from tests.rules.v5.cast import book, hurt, pool, trio


def scores(fight):
    return [(who.name, who.place.score) for who in fight.state.in_order()]


def tied(*lines):
    return trio("set Bo awareness=2", *lines, confirm_kills=False)


def test_v5_initiative_is_dots_and_no_roll():
    fight = trio("set Bo celerity=2", "start")
    assert fight.question is None
    assert scores(fight) == [("Bo", 6), ("Ana", 5), ("Cy", 2)]


def test_v5_initiative_ignores_wounds_and_follows_the_sheet():
    fight = trio("start", "damage Ana 6 superficial raw", "set Cy awareness=5", "next round")
    assert scores(fight) == [("Cy", 7), ("Ana", 5), ("Bo", 4)]


def test_v5_initiative_of_pools_is_init_or_else_physical():
    fight = trio("add Guard physical=6", "add Scout physical=3 init=8", "start")
    assert scores(fight)[:2] == [("Scout", 8), ("Guard", 6)]


def test_v5_initiative_by_the_book_goes_by_kind_of_action():
    fight = book("add Di dex=1 weapon=pistol", "engage Bo Cy", "start")
    assert fight.state.order == ("Bo", "Cy", "Di", "Ana")


def test_v5_initiative_by_the_book_breaks_ties_by_dexterity_and_wits():
    assert scores(book("set Cy wits=5", "start")) == [("Cy", 7), ("Ana", 6), ("Bo", 5)]


def test_v5_initiative_by_composure_and_awareness():
    fight = trio("set Cy com=5", "start", initiative="composure")
    assert scores(fight) == [("Cy", 5), ("Ana", 4), ("Bo", 3)]


def test_v5_initiative_tie_marks_at_once_but_does_not_impair_the_answer():
    fight = tied("damage Bo 6 superficial raw", "start", "attack Ana Bo defense=none", "hits 3")
    assert hurt(fight, "Bo") == (7, 0)
    fight.do("next", "attack Bo Ana defense=none")
    assert pool(fight, "attack", "Bo") == 5
    fight.do("hits 0", "next round", "attack Bo Ana defense=none")
    assert pool(fight, "attack", "Bo") == 3


def test_v5_initiative_without_a_tie_the_wound_counts():
    fight = trio("damage Bo 6 superficial raw", "start", "attack Ana Bo defense=none", "hits 3")
    assert pool(fight.do("next", "attack Bo Ana defense=none"), "attack", "Bo") == 3


def test_v5_initiative_tie_lets_two_kill_each_other():
    fight = trio("add Di mortal", "start", "attack Cy Di with=magnum defense=none", "hits 2", "ok")
    fight.do("damage Cy 1 aggravated", "attack Di Cy with=magnum defense=none", "hits 2", "ok")
    assert "dead" in fight.flags("Cy") & fight.flags("Di")


def test_v5_initiative_tie_spends_maneuver_dice_once():
    fight = tied("maneuver Bo 4", "hits 3", "start", "declare Bo actions=2")
    fight.do("attack Ana Bo defense=none", "hits 0", "next", "attack Bo Ana defense=none", "hits 0")
    assert pool(fight.do("attack Bo Ana defense=none"), "attack", "Bo") == 4


def test_v5_initiative_tie_lets_willpower_lift_impairment():
    fight = tied("damage Bo 7 superficial raw", "start", "attack Ana Bo defense=none", "hits 0")
    fight.do("next", "use Bo ignore-wounds", "attack Bo Ana defense=none")
    assert pool(fight, "attack", "Bo") == 5


def test_v5_initiative_tie_lets_the_felled_declare_their_actions():
    fight = tied("damage Bo 6 aggravated", "start", "attack Ana Bo bite defense=none", "hits 3")
    assert fight.do("next", "declare Bo actions=2")["Bo"].turn.actions == 2


def test_v5_initiative_tie_lets_the_grappled_struggle():
    fight = tied("start", "attack Ana Bo grapple", "hits 3", "hits 0", "next")
    assert pool(fight.do("attack Bo Ana grapple"), "attack", "Bo") == 5


def test_v5_initiative_tie_leaves_the_felled_holding_nobody():
    fight = tied("damage Bo 6 aggravated", "start", "attack Ana Bo bite defense=none", "hits 3")
    fight.do("next", "attack Bo Ana grapple", "hits 4", "hits 0", "next round")
    assert "held" not in fight.flags("Ana")
