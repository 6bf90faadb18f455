"""Whatever is typed, what it becomes stays in proportion to it."""

import random
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps

from combat.models import Report, Step
from combat.prose import prose_lines, read_prose, render_prose
from combat.services import reports
from core.markup.flavours import Flavour
from core.markup.html import write_html
from tests.factories import ModeratorFactory

LONG = "https://e.org/" + "q" * 480
SWELLING = f"[h1][url={LONG}]{'[h2]a[/h2]' * 4_900}[/url][/h1]"
PAIRS = {
    "bbcode": [
        *((f"[{tag}]", f"[/{tag}]") for tag in ("b", "i", "s", "u", "h1", "quote", "list", "li", "spoiler", "code")),
        *[(f"[url={LONG}]", "[/url]"), (f"[spoiler={LONG}]", "[/spoiler]"), (f"[quote={LONG}]", "[/quote]")],
        *[("[*]", ""), ("[hr]", ""), ("[", "\n"), ("&", ""), ("[img]http://a", "[/img]")],
    ],
    "markdown": [
        *((sign, sign) for sign in ("*", "**", "~~", "||", "`")),
        *[("[", f"]({LONG})"), ("![", f"]({LONG})"), (f"[r]: {LONG}\n\n", ""), ("[r]", " "), ("[a][r]", "")],
        *[(">", "\n\n"), ("- ", "\n"), ("# ", "\n"), ("999999999. ", "\n"), ("http://&", " "), ("@", "\n")],
    ],
}


def tangle(seed, markup):
    """A few marks around very many of a few others, closed in any order."""
    chance = random.Random(seed)

    def wrap(text, most):
        pairs = chance.choices(PAIRS[markup], k=chance.randint(1, most))
        ends = [end for _, end in reversed(pairs)]
        if chance.random() < 0.3:
            chance.shuffle(ends)
        return "".join(start for start, _ in pairs) + text + "".join(ends)

    unit = wrap("a", 3)
    return wrap(unit * (2_000 // len(unit)), 6)


@pytest.mark.parametrize("markup", PAIRS)
def test_any_tangle_stays_in_proportion(markup):
    for seed in range(150):
        text = tangle(seed, markup)
        assert len(render_prose(text, markup).html) <= 6 * len(text) + 1_000, seed
        # Nor is something huge built on the way, and then thrown away.
        assert write_html(read_prose(text, markup)).count(LONG) <= 2 * text.count(LONG), seed
        flavour = Flavour.values[seed % len(Flavour.values)]
        assert len("\n".join(prose_lines(text, markup, flavour))) <= 16 * len(text), seed


@pytest.mark.parametrize(
    ("text", "markup", "element"),
    [(SWELLING, "bbcode", "<strong>a"), (f"[{'||a|| and so on ' * 3_000}]({LONG})", "markdown", "<details>")],
    ids=["headings", "spoilers"],
)
def test_a_link_around_many_blocks_is_written_once(text, markup, element):
    html = render_prose(text, markup).html
    assert html.count(f'href="{LONG}"') == 1 and html.count(element) > 2_900


def test_a_link_around_a_heading_is_on_its_words():
    html = render_prose("[url=https://e.org/][h1]Map[/h1][/url]", "bbcode").html
    assert html == '<p><strong><a href="https://e.org/" rel="nofollow noopener noreferrer">Map</a></strong></p>'


def test_prose_that_is_nearly_all_marks_is_shown_as_typed():
    assert render_prose(">>>>>>>><b>\n\n" * 500, "markdown").html == f"{'&gt;' * 8}&lt;b&gt;<br><br>" * 500


def test_swollen_prose_that_is_already_stored_is_drawn_again(table):
    seqs = [table.ash.step("post", text=text, markup="bbcode")["seq"] for text in (SWELLING, "[b]Fine.[/b]")]
    table.bea.ok("post", f"steps/{seqs[0]}/report/", {})
    as_released = f'<p><a href="{LONG}"><strong>a</strong></a></p>' * 4_900
    Step.objects.filter(seq=seqs[0]).update(html=as_released)
    Step.objects.filter(seq=seqs[1]).update(html="<strong>As it was.</strong>")
    Report.objects.update(html=as_released)
    # Reports have moved to `combat` since that migration.
    apps_then = SimpleNamespace(get_model=lambda label, name: apps.get_model("combat", name))
    import_module("combat.forum.migrations.0002_redraw_swollen_prose").redraw(apps_then, None)
    page = table.bea.page()
    assert len(page) < 300_000 and page.count(">a</") == 4_900 and "As it was." in page
    assert Step.objects.get(seq=seqs[0]).text == SWELLING
    assert Report.objects.get().html == "<p>a</p>" * 4_900


def test_a_page_of_long_reports_holds_fewer(table, monkeypatch):
    monkeypatch.setattr(reports, "PAGE_LENGTH", 2_500)
    for letter in "abc":
        table.bea.ok("post", f"steps/{table.ash.step('post', text=letter * 1_000)['seq']}/report/", {})
    seen = reports.list_reports(ModeratorFactory())
    assert (seen.count, [report.html[3] for report in seen.results]) == (3, ["a", "b"])


@pytest.mark.parametrize(
    "text",
    [
        f"[table]{'|' * 49_000}[/table]",
        "|a" * 500 + "\n" + "|-" * 500 + "\n" + "b\n" * 23_000,
        "[b][i][u][s][ooc][sub][sup]" + "a\n\n" * 16_000 + "[/b][/i][/u][/s][/ooc][/sub][/sup]",
    ],
    ids=["bars", "short rows", "paragraphs"],
)
def test_a_few_characters_cannot_stand_for_a_great_many_marks(text):
    assert len(read_prose(text, "markdown")) < 100_000
