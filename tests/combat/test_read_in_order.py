"""Reading oldest first, from the first unread post."""

from tests.combat.long_logs import link_in, narrate, tales
from tests.combat.tables import text_of


def follow(person, page, label):
    return person.page(link_in(page, label).partition("#")[0])


def unread(person):
    return text_of(person.soup().select_one("#parts .count"))


def test_a_reader_goes_from_the_first_unread_post_to_the_end(table):
    narrate(table, 50)
    table.ash.ok("put", "read/", {"seq": next(step["seq"] for step in table.ash.log() if step["text"] == "Tale 4.")})
    assert unread(table.ash) == "20+"
    pages = [follow(table.ash, table.ash.page(), "First unread post")]
    while "Newer posts" in pages[-1]:
        pages.append(follow(table.ash, pages[-1], "Newer posts"))
    assert [number for page in pages for number in tales(page)] == list(range(5, 50))
    assert "You have read to the end" in pages[-1]
    assert tales(follow(table.ash, pages[0], "Older posts")) == list(range(5))


def test_anyone_can_read_from_the_beginning_with_a_filter(table, client):
    narrate(table, 25)
    table.gm.ok("patch", "", {"public": True})
    page = client.get(f"{table.url}?show=story").text
    assert tales(client.get(table.url + link_in(page, "Read oldest first")).text) == list(range(20))


def test_ones_own_posts_and_what_one_cannot_see_are_not_unread(table):
    table.ash.step("end_turn")
    table.gm.step("post", text="Tale 1.")
    table.gm.step("post", text="Psst.", to=[table.bea.id])
    table.ash.ok("put", "read/", {"seq": table.ash.log()[-2]["seq"]})
    table.ash.step("post", text="Tale 2.")
    assert unread(table.ash) == "1"


def test_the_mark_never_goes_back_or_past_what_the_reader_can_see(table):
    seen = table.gm.step("post", text="Tale 1.")["seq"]
    table.gm.step("post", text="Psst.", to=[table.bea.id])
    assert [table.ash.ok("put", "read/", {"seq": seq})["seq"] for seq in (2**60, 1)] == [seen, seen]
    assert table.bea.ok("get", "read/") == {"seq": 0}


def test_marking_all_as_read_leaves_what_came_after_the_page(table):
    narrate(table, 3)
    button = table.ash.soup().select_one("#unread-posts button")
    table.gm.step("post", text="One more.")
    assert table.ash.browser.post(f"{table.url}read/", {"seq": button["value"]}).status_code == 302
    assert unread(table.ash) == "1"


def test_the_script_is_given_no_posts_to_mark_while_older_ones_are_unread(table):
    narrate(table, 25)
    assert not table.ash.soup().select("#unread-queue")
    assert table.ash.soup("?order=oldest").select("#unread-queue")
    assert not table.ash.soup("?order=oldest&show=story").select("#unread-queue")
