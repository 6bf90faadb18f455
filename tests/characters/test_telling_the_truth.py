"""A book's page, its exports, its diff and its notices say what is so."""

import random

import msgspec
import pytest
from msgspec import inspect as types

from accounts.notices.models import Notice
from characters import approval
from characters.builder import paths
from characters.models import Book, Enemy
from characters.review import changes_between
from rules.coercion import type_of
from rules.parsing import parse
from rules.problems import Refusal
from rules.registry import games
from rules.storage import dump
from tests.characters.cast import FLARE, MEND, PIP, Tab, save, words
from tests.characters.factories import BookFactory


def flare_with(*more):
    properties = [*FLARE["properties"], *({"type": kind} for kind in more)]
    return PIP | {"commands": [FLARE | {"properties": properties}, MEND]}


def between(before, after):
    return changes_between(*(Book(ruleset="command-1.4", sheet=dump(sheet)) for sheet in (before, after)))


@pytest.mark.parametrize("kind", ["resonant", "stylish"])
@pytest.mark.parametrize("page", ["", "export/?as=bbcode", "export/?as=markdown"])
def test_every_property_is_named(client_for, ana, kind, page):
    book = BookFactory(owner=ana, data=flare_with(kind))
    assert f"Damaging × 3, {kind.title()}" in client_for(ana).get(f"/books/{book.id}/{page}").text


def test_dropping_resonant_is_a_change():
    [change] = between(flare_with("resonant"), flare_with())
    assert "Resonant" in change.was and "Resonant" not in change.now


def test_what_the_page_does_not_show_is_not_hidden_by_another_change():
    before, after = (PIP | {"style": {"features": [{"rules": [{"name": name}]}]}} for name in ("Jab", "Riposte"))
    assert [(one.was, one.now) for one in between(before, after | {"posts": 1})] == [
        ("0", "1"),
        ("Rules 1 name: Jab", "Rules 1 name: Riposte"),
    ]


def test_the_order_of_a_styles_features_is_not_hidden_by_another_change():
    features = [{"name": "One"}, {"name": "Two"}]
    before, after = (PIP | {"style": {"features": each}} for each in (features, features[::-1]))
    assert ("Order", "Command Style, Two, One") in [
        (one.name, one.now) for one in between(before, after | {"posts": 1})
    ]


def made_up(kind, chance):
    """Any value of this type, as plain data. Structs take their defaults, and later edits fill them in."""
    match kind:
        case types.Metadata():
            return made_up(kind.type, chance)
        case types.UnionType():
            return made_up(chance.choice(kind.types), chance)
        case types.StructType():
            fields = {each.encode_name: made_up(each.type, chance) for each in kind.fields if each.required}
            return fields | ({kind.tag_field: kind.tag} if kind.tag else {})
        case types.VarTupleType():
            return [made_up(kind.item_type, chance) for _ in range(chance.randrange(3))]
        case types.DictType():
            return {made_up(kind.key_type, chance): made_up(kind.value_type, chance)}
        case types.LiteralType():
            return chance.choice(kind.values)
    words = ["", "Die", "Name", "fire", "slow", "light", "martial", "strength", "a.b", "Flare"]
    return chance.choice(
        {types.StrType: words, types.IntType: [0, 1, 4, 8], types.BoolType: [False, True]}.get(type(kind), [None])
    )


def places(node, data):
    """Every field of every struct, whether or not a builder's form offers it: its holder, its name and its type."""
    if isinstance(node, tuple):
        for each, plain in zip(node, data, strict=True):
            yield from places(each, plain)
    elif isinstance(node, msgspec.Struct):
        for field in type_of(type(node)).fields:
            yield data, field.encode_name, field.type
            if field.encode_name in data:
                yield from places(paths.fields_of(node).get(field.encode_name), data[field.encode_name])


def altered(sheets, sheet, chance):
    data = msgspec.json.decode(dump(sheet))
    holder, name, kind = chance.choice(list(places(sheet, data)))
    if isinstance(holder.get(name), list) and chance.random() < 0.7:
        holder[name] = chance.sample(holder[name], len(holder[name])) + holder[name][: chance.randrange(2)]
    else:
        holder[name] = made_up(kind, chance)
    try:
        return parse(data, sheets.type)
    except Refusal:
        return sheet


@pytest.mark.parametrize("model", [Book, Enemy])
@pytest.mark.parametrize("ruleset", games())
def test_any_two_different_sheets_have_a_diff_and_no_others(ruleset, model):
    sheets, chance, different = model(ruleset=ruleset).sheets, random.Random(ruleset), 0
    for _ in range(12):
        before = chance.choice(sheets.examples())
        for _ in range(12):
            after = altered(sheets, before, chance)
            changes = changes_between(*(model(ruleset=ruleset, sheet=dump(sheet)) for sheet in (before, after)))
            assert bool(changes) == (before != after), (before, after)
            assert all(one.was != one.now or one.old_name or one.kind != "changed" for one in changes)
            before, different = after, different + (before != after)
    assert different > 50


@pytest.fixture
def sent_back(api_for, ana, mod, approved):
    save(api_for(ana), approved, PIP | {"name": "Pippa"})
    approval.submit(approved)
    approval.send_back(mod, approved, 2, {"": "Keep the old name."})
    return approved


def test_a_sent_back_revisions_notice_opens_on_it(client_for, ana, sent_back):
    page = words(client_for(ana).get(Notice.objects.get(user=ana, text__contains="sent back").address))
    assert "Revision 2, sent back" in page and "Keep the old name." in page


def test_an_approved_books_page_tells_only_insiders_that_a_revision_was_sent_back(client_for, ana, ben, sent_back):
    own, others = (words(client_for(user).get(sent_back.get_absolute_url())) for user in (ana, ben))
    assert "Revision 2 was sent back" in own and "Keep the old name." in own
    assert "sent back" not in others and "Keep the old name." not in others


def test_a_sent_back_notice_goes_once_the_book_is_submitted_again(ana, sent_back):
    approval.submit(sent_back)
    assert [notice.text for notice in ana.notices.all()] == ["Pip is approved and ready to play."]


def test_the_deck_tab_says_which_change_needs_approval(client_for, ana, approved):
    page = words(Tab(client_for(ana), approved, "deck").response)
    assert "a moderator approves a change here" in page and "no new approval" not in page


@pytest.mark.parametrize("way", ["page", "api", "account"])
def test_a_deleted_books_notices_go_with_it(client_for, api_for, ana, ben, mod, sent_back, way):
    approval.submit(sent_back)
    approval.submit(other := BookFactory(owner=ben, data=PIP))
    assert Notice.objects.filter(address__contains=sent_back.id).count() == 2
    if way == "account":
        ana.delete()
    elif way == "api":
        api_for(ana).delete(f"/api/books/{sent_back.id}/")
    else:
        client_for(ana).post(f"/books/{sent_back.id}/delete/")
    assert [notice.address for notice in Notice.objects.all()] == [f"/books/{other.id}/review/1/"]
