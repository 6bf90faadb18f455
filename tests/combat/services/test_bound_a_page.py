"""However large its posts are, a page has a greatest size, and fetches little that it does not show."""

import pytest

from combat.models import Post
from combat.views import log, posts
from tests.combat.automation.batches import armies, play_as_suggested
from tests.combat.tables import text_of

LONG = "word " * 9_000


@pytest.fixture
def tales(table):
    """The ids of 25 long posts, newest first."""
    return [table.gm.step("post", text=f"{number} {LONG}")["post"] for number in range(25)][::-1]


def ids_on(page):
    return [post["id"].removeprefix("p-") for post in page.select("#log .post")]


def walk(person, query, label):
    """The posts of each page, following the link with that label."""
    while query is not None:
        page = person.soup(query)
        assert len(str(page.select_one("#log"))) < log.PAGE_LENGTH + 2 * len(LONG)
        yield ids_on(page)
        query = next((link["href"].partition("#")[0] for link in page.select("#log a") if text_of(link) == label), None)


def test_paging_reaches_every_post_once_in_both_directions(table, tales):
    every = list(Post.objects.order_by("-seq").values_list("id", flat=True))
    assert [id for page in walk(table.ash, "", "Older posts") for id in page] == every
    assert [id for page in walk(table.ash, "?after=0", "Newer posts") for id in page[::-1]] == every[::-1]


def test_a_link_reaches_a_post_that_size_has_pushed_off_the_first_page(table, tales):
    assert tales[15] not in ids_on(table.ash.soup())
    assert tales[15] in ids_on(table.ash.soup(f"?post={tales[15]}"))


def test_a_page_ends_with_the_batch_that_takes_it_past_its_steps(set_table, monkeypatch):
    table = armies(set_table, 4)
    batches = [play_as_suggested(table)["post"] for _ in range(3)]
    sizes = [Post.objects.get(id=id).steps.count() for id in batches]
    monkeypatch.setattr(log, "PAGE_STEPS", sizes[-1])
    first, second, *_ = walk(table.gm, "", "Older posts")
    assert (first, second[0]) == (batches[:0:-1], batches[0])


def test_a_page_fetches_only_what_it_shows(table, tales, monkeypatch):
    fetched, see_posts = [], posts.see_posts
    monkeypatch.setattr("combat.visibility.fetching.FETCH_LENGTH", len(LONG))
    monkeypatch.setattr(posts, "see_posts", lambda *args: fetched.extend(args[-1]) or see_posts(*args))
    posts.DRAWINGS.clear()
    assert ids_on(table.ash.soup()) == fetched == tales[:9]


def test_mend_a_slip_has_one_form_at_a_time_for_a_large_batch(set_table):
    table = armies(set_table, 8)
    play_as_suggested(table)
    page = table.gm.soup("mend/")
    links = page.select("a[href^='?step=']")
    assert len(links) == 2 * 8 and not page.select("[value=retarget]")
    (form,) = table.gm.soup("mend/" + links[0]["href"].partition("#")[0]).select("details[open] form")
    target = form.select("[name$='.targets']:not([checked])")[-1]
    typed = {"do": "retarget", "seq": form.select_one("[name=seq]")["value"], target["name"]: target["value"]}
    assert table.gm.browser.post(table.url + "mend/", typed).status_code == 302
    assert table.gm.log()[-1]["manner"] == "same dice"
