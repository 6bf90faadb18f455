from characters.models import Book
from tests.characters.factories import BookFactory
from tests.combat.tables import foe, hero


def test_the_invite_page_seats_a_player(set_table):
    table = set_table()
    player = table.person("alder")
    book = BookFactory(owner=player.user, data=hero("Ash"), approved=True)
    assert "Join as Ash" in player.page(f"join/{table.invite}/")
    player.browser.post(f"{table.url}join/{table.invite}/", {"book": book.id})
    assert [(one["name"], one["side"]) for one in player.sees()["combatants"]] == [("Ash", "heroes")]


def test_a_wrong_invite_finds_nothing(table):
    stranger = table.person("crow")
    book = BookFactory(owner=stranger.user, data=hero("Cy"), approved=True)
    assert stranger.send("post", "combatants/", {"book": book.id, "invite": "guess"}).status_code == 404
    assert stranger.browser.get(f"{table.url}join/guess/").status_code == 404


def test_only_your_own_approved_book_of_this_ruleset_joins_and_only_once(table):
    def refusal(book):
        return table.ash.send("post", "combatants/", {"book": book.id}).json()["problems"][0]["message"]

    assert "not approved" in refusal(BookFactory(owner=table.ash.user, data=hero("Draft")))
    assert "your own" in refusal(table.bea.book)
    assert "Command System 1.3" in refusal(
        BookFactory(owner=table.ash.user, data=hero("Old"), ruleset="command-1.3", approved=True)
    )
    assert "already in" in refusal(table.ash.book)


def test_a_refused_join_makes_no_member(table):
    stranger = table.person("crow")
    book = BookFactory(owner=stranger.user, data=hero("Cy"))
    assert stranger.send("post", "combatants/", {"book": book.id, "invite": table.invite}).status_code == 400
    assert stranger.send("get", "").status_code == 404


def test_a_player_cannot_bring_a_bare_sheet(table):
    assert table.ash.send("post", "combatants/", {"sheet": foe("Giant"), "side": "heroes"}).status_code == 403


def test_copies_are_numbered_and_hidden_ones_leave_no_gap(table):
    table.add(foe("Rat"), count=2)
    table.add(foe("Rat"), hidden=True)
    table.add(foe("Rat"), count=2)
    assert [one["name"] for one in table.ash.sees()["combatants"]][4:] == ["Rat 1", "Rat 2", "Rat 3", "Rat 4"]


def test_the_gm_adds_from_the_bestiary_once_however_often_the_form_is_sent(table):
    page = table.gm.page("enemies/")
    enemy = page.split('name="enemy" value="')[1].split('"')[0]
    for _ in range(2):
        table.gm.browser.post(table.url + "enemies/", {"enemy": enemy, "count": " 3", "side": "Foes", "nonce": "n"})
    assert [one["side"] for one in table.gm.sees()["combatants"]] == ["heroes"] * 2 + ["foes"] * 5


def test_the_hundred_and_first_combatant_is_refused(table):
    table.add(foe("Rat"), count=96)
    answer = table.gm.send("post", "combatants/", {"sheet": foe("Straw")})
    assert "at most 100 combatants" in answer.json()["problems"][0]["message"]


def test_a_fight_outlives_its_books(table):
    Book.objects.all().delete()
    table.ash.step("strike", table.orc, dice=[5, 1])
    assert "Flare" in table.ash.page(f"who/{table.ash.id}/")


def test_a_newer_revision_comes_in_between_fights(table):
    book = table.ash.book
    book.approved = book.revisions.create(
        number=2,
        ruleset=book.ruleset,
        name="Ash",
        sheet=BookFactory(owner=book.owner, data=hero("Ash") | {"advancements": [{"type": "hp"}]}).sheet,
    )
    book.save()
    path = f"combatants/{table.ash.id}/sheet/"
    assert table.ash.send("post", path).status_code == 400
    table.gm.step("end_fight")
    assert table.bea.send("post", path).status_code == 403
    table.ash.browser.post(f"{table.url}who/{table.ash.id}/", {"do": "revision"})
    assert table.ash.combatant(table.ash.id)["maximums"]["hp"] == 35
