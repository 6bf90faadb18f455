import pytest


def keymaster_wanted(table):
    return table.game.fights.waits_on_gm(table.state)


def test_a_die_stays_within_its_faces(table):
    assert table.ash.by_gm.roll(focus="ego", against=5, dice=[7])["die"] == 8
    table.bea.by_gm.roll(focus="ego", margin=2, situational=3, dice=[2])
    assert table.bea.tip(situational=3) == {"die": 1, "success": False, "open": False}


def test_the_keymaster_may_see_the_die_before_tipping_it(table):
    table.gm.ask(table.ash, focus="ego", see_first=True)
    assert table.ash.roll(dice=[2])["open"]
    assert (table.waiting, keymaster_wanted(table)) == ([], True)
    with table.refuses("Keymaster tips first"):
        table.ash.tip()
    assert table.gm.hinder(table.ash, against=1) == {"die": 3, "success": False, "open": True}
    assert (table.waiting, keymaster_wanted(table)) == (["Ash"], False)


def test_a_success_that_the_keymaster_passes_closes_itself(table):
    table.gm.ask(table.ash, focus="ego", see_first=True)
    table.ash.roll(dice=[2])
    assert table.gm.take("Tip Ash's die, or pass") == {"die": 2, "success": True, "open": False}


def test_the_keymaster_has_only_one_say(table):
    table.ash.by_gm.roll(focus="ego", against=1, dice=[3])
    with table.refuses("no die waiting"):
        table.gm.hinder(table.ash, against=1)


def test_situational_tippers_are_up_to_three_and_for_one_roll(table):
    with table.refuses("at most 3"):
        table.ash.by_gm.roll(focus="ego", situational=4, dice=[3])
    table.ash.by_gm.roll(focus="ego", situational=3, dice=[1])
    table.ash.roll(focus="ego", dice=[3])
    with table.refuses("has 0 situational Tippers"):
        table.ash.tip(situational=1)


def test_rewards_are_banked_until_they_are_spent(table):
    table.gm.reward(table.ash, tippers=3)
    table.gm.reward(table.ash, tippers=2)
    table.ash.roll(focus="ego", dice=[6])
    with table.refuses("5 rewards banked"):
        table.ash.tip(rewards=6)
    assert table.ash.tip(rewards=4)["success"]
    assert table.ash.rewards == 1


@pytest.mark.parametrize("tippers", [0, 4])
def test_a_reward_is_one_to_three(table, tippers):
    with table.refuses("from 1 to 3"):
        table.gm.reward(table.ash, tippers=tippers)


def test_an_interest_allowed_beforehand_is_spent_at_once(table):
    table.gm.ask(table.ash, focus="body", interests=["Locks"])
    table.ash.roll(dice=[6])
    with table.refuses("2 uses left"):
        table.ash.tip(interest="locks", uses=3)
    assert table.ash.tip(interest="LOCKS", uses=2)["success"]
    assert table.ash.interests["locks"] == 0


def test_any_other_interest_waits_for_the_keymaster(table):
    table.ash.roll(focus="body", dice=[5])
    table.ash.tip(interest="old-maps")
    assert (table.waiting, keymaster_wanted(table), table.ash.interests["old maps"]) == ([], True, 1)
    assert table.gm.take("Allow Ash's old maps")["success"]
    assert table.ash.interests["old maps"] == 0


def test_a_refused_interest_costs_nothing_and_cannot_be_pressed(table):
    table.gm.reward(table.ash, tippers=1)
    table.ash.roll(focus="body", dice=[6])
    table.ash.tip(interest="locks", rewards=1)
    table.gm.refuse(table.ash)
    assert (table.waiting, table.ash.rewards, table.ash.interests["locks"]) == (["Ash"], 1, 2)
    with table.refuses("has refused locks"):
        table.ash.tip(interest="locks")


def test_the_offer_spends_situation_then_an_allowed_interest_then_rewards(table):
    table.gm.reward(table.ash, tippers=3)
    table.gm.ask(table.ash, focus="ego", situational=1, interests=["old maps"])
    table.ash.roll(dice=[5])
    assert table.ash.take("Spend 3 to succeed")["success"]
    assert "1 situational Tipper, 1 use of old maps and 1 reward" in table.bea.reads()


def test_two_interests_cannot_help_one_roll(table):
    table.ash.roll(focus="ego", dice=[5])
    assert "only one Interest" in table.ash.option("Spend 3 to succeed").reason


def test_no_tippers_are_offered_for_a_roll_that_no_face_passes(table):
    table.ash.by_gm.roll(focus="ego", margin=2, situational=3, dice=[1])
    assert table.ash.option("Spend 1 to succeed").reason == "No face of a d8 is under 1."


def test_spent_uses_stay_spent_on_a_newer_sheet_until_the_keymaster_restores_them(table):
    table.ash.roll(focus="body", dice=[6])
    table.ash.by_gm.tip(interest="locks", uses=2)
    table.ash.refit(interests={"Locks": 3})
    assert table.ash.interests == {"Locks": 1}
    table.gm.adjust(table.ash, pool="locks", value=3, reason="A new night")
    assert table.ash.interests == {"Locks": 3}
    assert table.bea.reads() == "The Keymaster sets Ash's Locks to 3: A new night"
