"""The manual's links, and the part of it that the site serves."""

import re
from pathlib import Path
from urllib.parse import urldefrag, urljoin, urlsplit

import pytest
from bs4 import BeautifulSoup

from core.help.pages import CONTENTS, help_files, parse_markdown, site_address

ROOT = Path(__file__).parents[2]
MANUAL = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
TEMPLATE_LINK = re.compile(r"'help_page',? '([^']+)'(?: %}|\) }})?(#[\w-]+)?")


@pytest.fixture
def pages(client, db):
    """Every help page that a visitor can reach from the contents, by address."""
    found, queue = {}, ["/help/"]
    while queue:
        address = urldefrag(queue.pop()).url
        if address not in found:
            answer = client.get(address)
            assert answer.status_code == 200, address
            found[address] = BeautifulSoup(answer.text, "html.parser").article
            queue += [urljoin(address, link["href"]) for link in found[address].select("a")]
    return found


def leads_somewhere(link, pages):
    address, anchor = urldefrag(link)
    return address in pages and (not anchor or pages[address].find(id=anchor) is not None)


@pytest.mark.parametrize("file", MANUAL, ids=lambda file: str(file.relative_to(ROOT)))
def test_every_link_in_the_manuals_files_resolves(file):
    document = parse_markdown(file.read_text())
    links = [each.get("href") or each.get("src") for each in document.iter() if each.tag in ("a", "img")]
    for link in map(urlsplit, links):
        if not link.scheme:
            target = file.parent / link.path if link.path else file
            assert target.exists(), link.geturl()
            if link.fragment:
                assert link.fragment in [block.get("id") for block in parse_markdown(target.read_text())], link.geturl()


def test_the_contents_list_every_page(pages):
    listed = {link["href"] for link in pages["/help/"].select("td a")}
    assert listed == {f"/help/{topic}/" for topic in help_files() if topic != CONTENTS}


def test_every_link_on_the_help_pages_leads_to_a_help_page_and_its_anchor(pages):
    links = [urljoin(address, link["href"]) for address, page in pages.items() for link in page.select("a")]
    assert [link for link in links if not leads_somewhere(link, pages)] == []


def test_no_page_has_an_anchor_twice(pages):
    for address, page in pages.items():
        anchors = [each["id"] for each in page.select("[id]")]
        assert len(anchors) == len(set(anchors)), address


def test_every_link_from_a_template_leads_to_a_help_page_and_its_anchor(pages):
    templates = [file.read_text() for file in (ROOT / "templates").rglob("*.*")]
    links = [f"/help/{topic}/{anchor}" for text in templates for topic, anchor in TEMPLATE_LINK.findall(text)]
    assert "/help/gms/pace/#the-batch-screen" in links
    assert [link for link in links if not leads_somewhere(link, pages)] == []


def test_a_page_shows_its_file_with_samples_as_text(pages):
    page = pages["/help/players/forum/"]
    assert [heading.text for heading in page.select("h1")] == ["Posting on your forum"]
    assert '[dohtml]<div style="--current-hp: {{hp}};' in page.text
    assert page.select_one("td")["data-column"] == page.select_one("th").text


@pytest.mark.parametrize(
    ("link", "address"),
    [
        ("away.md", "/help/players/away/"),
        ("../gms/pace.md#deadlines", "/help/gms/pace/#deadlines"),
        ("../README.md#for-gms", "/help/#for-gms"),
        ("#drafts", "#drafts"),
        ("https://example.org/page.md", "https://example.org/page.md"),
    ],
)
def test_a_link_between_files_becomes_an_address(link, address):
    assert site_address(link, "players/turn") == address


@pytest.mark.parametrize("topic", ["nothing", "players", "players/turn.md", "../deployment"])
def test_only_help_pages_are_served(client, db, topic):
    assert client.get(f"/help/{topic}/").status_code == 404


def test_the_sites_frame_links_to_help_for_a_visitor(client, db):
    assert BeautifulSoup(client.get("/accounts/login/").text, "html.parser").select("footer a[href='/help/']")


def test_an_encounter_links_each_reader_to_their_own_help(table):
    assert table.ash.soup().select("#pages a[href='/help/players/turn/']")
    assert table.gm.soup().select("#pages a[href='/help/gms/encounters/']")
