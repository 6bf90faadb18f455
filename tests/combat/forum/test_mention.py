import pytest

from accounts.notices.models import Notice
from tests.combat.tables import foe, hero


def told():
    return sorted(Notice.objects.filter(kind="mention").values_list("user__username", flat=True))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("@birch, look. And @KEEPER's dog, @birch!", ["birch", "keeper"]),
        ("**@Bea** and @Birch Ölz.", ["Birch Ölz", "birch"]),
        ("@birch ölz", ["Birch Ölz"]),
        ("@alder @yew @birchwood me@birch.org https://e.org/@birch", []),
        ("> @birch\n\n`@keeper` [quote]@Bea[/quote]", []),
        ("ねえ@birchさん", ["birch"]),
        ("@birch--look!", ["birch"]),
        ("@birch-tree", []),
    ],
)
def test_a_member_is_told_by_their_name_or_their_characters(table, text, expected):
    table.person("Birch Ölz").join(hero("Third"))
    table.person("yew")
    table.ash.step("post", text=text)
    assert told() == expected


def test_only_those_who_may_read_it_are_told(table):
    table.gm.step("post", actor=table.add(foe("Lurker"), hidden=True), text="@alder")
    table.gm.step("post", text="@alder @birch", to=[table.bea.id])
    assert told() == ["birch"]


def test_an_edit_and_an_undo_bring_the_notices_up_to_date(table):
    said = table.ash.step("post", text="@birch")
    notice = Notice.objects.get(kind="mention")
    assert notice.text == "Ash mentions you in The Ford." and notice.address.endswith(said["post"])
    table.ash.ok("put", f"steps/{said['seq']}/prose/", {"text": "@birch @keeper"})
    assert told() == ["birch", "keeper"]
    table.ash.ok("put", f"steps/{said['seq']}/prose/", {"text": "@keeper"})
    assert told() == ["keeper"]
    table.gm.step("undo")
    assert told() == []
    table.gm.step("redo")
    assert told() == ["keeper"]


def test_a_change_of_target_tells_nobody_twice(table):
    seq = table.ash.step("strike", table.orc, text="@birch")["seq"]
    table.gm.ok("post", "retarget/", {"seq": seq, "targets": [table.imp]})
    assert told() == ["birch"]
    table.gm.step("undo")
    assert told() == []
