from urllib.parse import unquote

import pytest

from accounts.models import Profile
from tests.combat.forum.cast import AWKWARD, block, leaks, plant_secrets, strike
from tests.combat.tables import foe, hero, soup_of

TYPED = "  [font=Georgia][COLOR=#a1b2c3]“Go,”[/COLOR][/font] *she* said @bea 8) [sic]\n\n\n[glow]on[/glow]"


def whole(person, receipt, **query):
    return person.ok("get", f"posts/{receipt['post']}/block/", {"prose": "true", **query})


def save(person, text, **more):
    return person.api.put("/api/me/post-templates/", {"text": text, **more})


@pytest.mark.parametrize(("markup", "flavour"), [("bbcode", "plain"), ("bbcode", "smf"), ("markdown", "markdown")])
def test_the_prose_is_as_typed_and_the_block_follows(table, markup, flavour):
    table.ash.step("strike", table.orc, dice=[7, 2])
    receipt = table.ash.step("end_turn", text=TYPED, markup=markup)
    assert whole(table.ash, receipt, flavour=flavour) == {"text": f"{TYPED}\n\n{block(table.ash, receipt, flavour)}"}


@pytest.mark.parametrize(
    ("text", "markup", "flavour", "expected"),
    [
        (
            "**A** [color=red]b[/color] [c](e.org)",
            "markdown",
            "plain",
            "[b]A[/b] [color=red]b[/color] [url=https://e.org]c[/url]",
        ),
        (
            "![](https://e.org/a.png)\n\n> So",
            "markdown",
            "phpbb",
            "[img]https://e.org/a.png[/img]\n[quote]So[/quote]",
        ),
        ("|a|b|\n|-|-|\n|1||\n", "markdown", "smf", "[table][tr][td]a[/td][td]b[/td][/tr]\n[tr][td]1"),
        ("[center][spoiler=T]a[/spoiler][/center]", "markdown", "xenforo", "[center][spoiler=T]a[/spoiler][/center]"),
        ("[b]A[/b] [spoiler]*b*[/spoiler]", "bbcode", "markdown", r"**A** ||\*b\*||"),
        ("[quote]a\n\nb[/quote]c", "bbcode", "markdown", "> a  \n>  \n> b  \n  \nc"),
        ("*A* [spoiler]b[/spoiler]", "markdown", "markdown", "*A* ||b||"),
    ],
)
def test_prose_in_another_markup_is_converted(table, text, markup, flavour, expected):
    receipt = table.ash.step("post", text=text, markup=markup)
    assert whole(table.ash, receipt, flavour=flavour)["text"].startswith(expected)


def test_nothing_undone_is_in_it(table):
    table.ash.step("strike", table.orc, dice=[7, 2])
    table.ash.step("command", table.imp, name="Flare", text="A slip.")
    table.gm.step("undo")
    text = whole(table.ash, table.ash.step("end_turn", text="As meant."))["text"]
    assert text.startswith("As meant.") and "d10: 7" in text
    assert not [word for word in ("slip", "Flare", "Imp", "Undone", "takes back") if word in text]
    said = table.bea.step("post", text="Oops.")
    table.gm.step("undo")
    assert "was undone" in table.bea.send("get", f"posts/{said['post']}/block/?prose=true").text


def test_a_long_post_is_whole_and_comes_with_a_warning_and_the_thread(table):
    table.gm.ok("patch", "premise/", {"thread": "forum.example.org/t/café?page=2"})
    receipt = strike(table, "word " * 500)
    answer = table.ash.browser.get(f"{table.url}p/{receipt['post']}/block/?prose=true&flavour=markdown")
    assert answer.text.count("word") == 500 and "Check the rolls" in answer.text
    assert "may take only 2,000" in unquote(answer["Copy-Warning"])
    assert unquote(answer["Forum-Thread"]) == "https://forum.example.org/t/caf%C3%A9?page=2"
    assert "warning" not in whole(table.ash, receipt, flavour="smf")
    save(table.ash, "", longest=1_000)
    assert "may take only 1,000" in table.ash.page(f"p/{receipt['post']}/")


def test_the_last_turn_stays_at_hand(table):
    strike(table, "My turn.")
    table.ash.step("post", text="Later.", talk=True)
    table.ash.step("free_roll", notation="d6")
    for number in range(21):
        table.bea.step("post", text=str(number))
    assert table.ash.page(f"who/{table.ash.id}/last-post/block/").startswith("My turn.")
    assert table.bea.ok("get", f"combatants/{table.bea.id}/last-post/")["text"].startswith("20")


def last_post(person):
    return person.ok("get", f"combatants/{person.id}/last-post/")["text"]


@pytest.mark.parametrize("knocked_out", [True, False])
def test_a_turn_that_was_cut_short_is_the_last_turn(table, knocked_out):
    strike(table, "Round one.")
    for id in (table.bea.id, table.orc, table.imp):
        table.gm.step("end_turn", actor=id)
    table.ash.step("strike", table.imp, dice=[7, 2])
    if knocked_out:
        table.gm.step("adjust", table.ash.id, hp=0)
    else:
        table.gm.step("end_turn", actor=table.ash.id)
    assert "Strikes Imp" in last_post(table.ash)
    table.ash.step("post", turn=True, text="Too late.")
    table.ash.step("post", text="An aside.")
    assert last_post(table.ash).startswith("Too late.") and "Strikes Imp" in last_post(table.ash)


def test_a_new_fight_does_not_bring_back_a_turn_of_the_last(table):
    strike(table)
    table.gm.step("end_fight")
    table.ash.step("post", text="Downtime.")
    table.gm.step("start_fight")
    assert last_post(table.ash).startswith("Downtime.")


def test_a_template_is_filled_as_of_the_post(table):
    template = (
        "[center]{{ Name }} r{{round}}[/center]\n{{prose}}\n{{HP}}/{{max_hp}} {{ip}}/{{max-ip}} +{{shield}} "
        "{{conditions}} {{ready:flare}} {{ready: 1|up|[s]down[/s]}}\n{{rolls}}"
    )
    assert save(table.ash, template).status_code == 200
    table.gm.step("adjust", table.ash.id, hp=12, reason="a fall")
    table.gm.step("adjust", table.ash.id, condition="dot", turns=3, reason="a burn")
    receipt = table.ash.step("command", table.orc, name="Flare", text="Burn {{hp}}.")
    table.gm.step("adjust", table.ash.id, hp=3, reason="another")
    lines = whole(table.ash, receipt)["text"].split("\n")
    assert lines[:3] == ["[center]Ash r1[/center]", "Burn {{hp}}.", "12/30 10/10 +0 Damage over time (3) 0 [s]down[/s]"]
    assert lines[3].startswith("▸ Ash uses Flare") and lines[-1].endswith("Check the rolls[/url]")
    assert "[center]" not in whole(table.bea, receipt)["text"] + whole(table.ash, receipt, flavour="markdown")["text"]


def test_a_template_for_the_foot_follows_the_prose_and_the_rolls(table):
    save(table.ash, "FOOT {{ready:Flair}}")
    save(table.ash, "OTHER", character="Someone else")
    receipt = strike(table)
    copied = whole(table.ash, receipt)
    assert copied["text"] == f"Ash swings.\n\n{block(table.ash, receipt)}\n\nFOOT 0" and "Flair" in copied["warning"]
    save(table.ash, "OWN", character="ASH")
    assert whole(table.ash, receipt)["text"].endswith("OWN")


def test_values_are_escaped_for_the_markup_that_they_stand_in(table):
    eve = table.person("eve")
    eve.join(hero(f'"{AWKWARD}[/dohtml]'))
    save(eve, '{{name}}[DOHTML]<div title="{{name}}" style="--hp: {{hp}}">{{prose}}{{rolls}}</div>[/DOHTML]')
    receipt = eve.step("free_roll", notation="d6", text="[color=red]**Hot**[/color] <b> [/dohtml]")
    outside, inside = whole(eve, receipt)["text"].split("[DOHTML]")
    assert "[" not in outside and inside.count("[") == 1
    box = soup_of(inside).div
    assert (box["title"], box["style"]) == (f'"{AWKWARD}[/dohtml]', "--hp: 30") and not box.select("script, p b")
    assert box.select_one("span[style='color: red'] strong").text == "Hot" and "/r/" in box.a["href"]


def test_a_template_tells_no_secret(table):
    plant_secrets(table)
    save(table.gm, "{{hp}}/{{max hp}} {{ip}} {{cooldown}} {{status}} {{rolls}} {{prose}}")
    text = whole(table.gm, table.gm.step("post", actor=table.add(foe("Giant", hp=7919)), text="Grr."))["text"]
    assert text.startswith("Unhurt/?") and not leaks(text) and "7919" not in text


def test_the_page_keeps_a_refused_template_and_never_draws_one(table):
    strike(table)
    typed = {"text": "<div id=mine>{{helth}}</div>", "flavour": "xenforo"}
    refused = table.ash.browser.post("/settings/post-template/", typed)
    assert refused.status_code == 400 and "There is no placeholder {{helth}}" in refused.text
    assert soup_of(refused.text).select_one("[name=text]").text.strip() == typed["text"]
    typed["text"] = "<div id=mine>{{hp}}</div>"
    page = soup_of(table.ash.browser.post("/settings/post-template/", typed, follow=True).text)
    assert page.select_one("#example").text.endswith("<div id=mine>30</div>") and not page.select("#mine")
    assert save(table.ash, "{{prose}}" * 3).status_code == 400
    assert save(table.ash, " ").json() == {"results": []}


def test_the_page_does_not_replace_a_template_that_it_did_not_show(table):
    save(table.ash, "OLD", character="Ash")
    typed = {"text": "NEW", "character": "ash", "flavour": "plain"}
    assert "already have a template for ash" in table.ash.browser.post("/settings/post-template/", typed).text
    assert table.ash.browser.post("/settings/post-template/?character=Ash", typed).status_code == 302


@pytest.mark.parametrize("markup", ["markdown", "bbcode"])
@pytest.mark.parametrize(
    ("text", "written_in"), [("*Run*\n\n||now||", "markdown"), ("[i]Run[/i]\n[spoiler]now[/spoiler]", "bbcode")]
)
def test_a_quotation_reads_as_the_post_did(table, markup, text, written_in):
    Profile.objects.create(user=table.bea.user, markup=markup)
    post = table.ash.step("post", text=text, markup=written_in)["post"]
    quotation = table.bea.page(f"p/{post}/quote/")
    drawn = soup_of(table.bea.api.post("/api/preview/", {"text": f"{quotation}No."}).json()["html"]).blockquote
    assert (drawn.strong.text, drawn.em.text, drawn.details.text) == ("Ash:", "Run", "Spoilernow")
    assert "No." not in drawn.text
    table.bea.browser.post(f"{table.url}p/{post}/", {"do": "quote"})
    assert quotation.strip() in table.bea.soup().select_one("textarea#prose").text


def test_a_whisper_cannot_be_quoted(table):
    post = table.gm.step("post", text="Psst.", to=[table.ash.id])["post"]
    assert [each.send("get", f"posts/{post}/quote/").status_code for each in (table.ash, table.bea)] == [400, 404]


def test_an_amount_that_the_character_lacks_is_not_passed_off_as_zero(table):
    save(table.ash, "{{pool:Mana}}/{{max:Mana}} {{stamina}} {{pool:Guard}} {{shield}} {{pool:ip}}")
    copied = whole(table.ash, table.ash.step("post", text="Hm."))
    assert copied["text"].endswith("?/? ? 0 0 10")
    assert copied["warning"] == "Your template names Mana and stamina, which this character's card lacks."
