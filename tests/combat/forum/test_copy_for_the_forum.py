import re

import bbcode
import pytest
from markdown_it import MarkdownIt

from accounts.models import Profile
from core.markup.flavours import Flavour
from tests.combat.forum.cast import AWKWARD, block, leaks, plant_secrets, strike
from tests.combat.tables import foe


def test_a_block_spells_out_the_roll_and_links_to_it(table):
    receipt = strike(table)
    text = table.ash.page(f"p/{receipt['post']}/block/")
    assert text.startswith("[b]Ash · Round 1[/b]\n")
    assert "d10: 7" in text and "[i]entered dice[/i]" in text
    assert "[b]Ash[/b] HP 30/30 · IP 10/10" in text
    assert f"/r/{receipt['post']}/]Check the rolls[/url]" in text
    assert table.id not in text


def test_a_block_stays_as_of_its_post(table):
    table.gm.step("adjust", table.ash.id, condition="stun", turns=2, reason="a bump")
    receipt = table.gm.step("adjust", table.ash.id, hp=12, reason="a fall")
    table.gm.step("adjust", table.ash.id, hp=3, reason="another")
    assert "HP 12/30 · IP 10/10 · Stun (2)" in block(table.bea, receipt)
    assert "HP 12/30" in table.bea.page(f"status/?post={receipt['post']}")
    assert "HP 3/30" in table.bea.page("status/")


def test_a_block_names_the_commands_that_are_cooling(table):
    receipt = table.ash.step("command", table.orc, name="Flare")
    assert "Cooling: Flare" in block(table.ash, receipt)


def test_a_block_comes_in_the_readers_own_flavour(table):
    Profile.objects.create(user=table.bea.user, flavour="markdown")
    assert table.bea.page(f"p/{strike(table)['post']}/block/").startswith("**Ash · Round 1**")


def test_the_gm_copies_only_what_players_see(table):
    secret = plant_secrets(table)
    text = block(table.gm, strike(table)) + table.gm.page("status/") + table.gm.page("share/")
    assert "[b]Orc[/b] HP Unhurt" in text and not leaks(text)
    assert "secret" in table.gm.send("get", f"posts/{secret['post']}/block/").json()["problems"][0]["message"]
    assert table.bea.send("get", f"posts/{secret['post']}/block/").status_code == 404


def test_an_undone_roll_is_marked(table):
    receipt = table.ash.step("strike", table.orc)
    table.gm.step("undo")
    assert "▸ [b]Undone:[/b] Ash" in block(table.ash, receipt)


def test_a_crowd_fits_discord_and_keeps_its_link(table):
    table.add(foe("🐉" * 90), count=60)
    text = table.ash.ok("get", "status/", {"flavour": "Markdown"})["text"]
    assert len(text.encode("utf-16-le")) // 2 <= 2000
    assert "**Ash**" in text and re.search(r"\d+ more lines did not fit.*\n\[The encounter\]", text)


@pytest.mark.parametrize("flavour", Flavour.values)
def test_an_awkward_name_stays_text(table, flavour):
    text = block(table.ash, table.ash.step("strike", table.add(foe(f"{AWKWARD}\n▸ x"))), flavour)
    # The forums that have these tags read no other inside them.
    read = re.sub(r"\[(PLAIN|nobbc)\](.*?)\[/\1\]", lambda found: found[2].replace("[", "("), text)
    drawn = MarkdownIt().render(text) if flavour == "markdown" else bbcode.render_html(read)
    assert "@everyone" not in text and "\n▸ x" not in text
    assert re.search(r"<strong>./b.@\u200beveryone&lt;script&gt; ▸ x</strong>", drawn)


def test_an_unknown_flavour_is_refused_by_name(table):
    assert (
        "Choose from plain" in table.ash.send("get", "status/", {"flavour": "usenet"}).json()["problems"][0]["message"]
    )


def test_a_stranger_gets_no_block(table):
    receipt, stranger = strike(table), table.person("yew")
    for path in (f"p/{receipt['post']}/", f"p/{receipt['post']}/block/", "status/", "share/", "export/"):
        assert stranger.browser.get(table.url + path).status_code == 404
