"""The difference between two outlines."""

from hypothesis import given
from hypothesis import strategies as st

from characters.diff import compare, marked
from rules.outline import Entry, Figure, Outline, Section


def outline(*commands, hp="30"):
    entries = tuple(Entry(f"commands.{at}", name, effect=effect) for at, (name, effect) in enumerate(commands))
    return Outline("Pip", "", (Figure("HP", hp),), (Section("Commands", entries),))


def differences(before, after):
    return [(change.kind, change.old_name, change.name) for change in compare(before, after)]


def test_removing_the_first_entry_does_not_change_the_rest():
    before = outline(("Flare", "Burns."), ("Mend", "Heals."))
    assert differences(before, outline(("Mend", "Heals."))) == [("removed", "", "Flare")]


def test_a_new_name_is_a_rewording_wherever_the_entry_went():
    before, after = outline(("Flare", "Burns.")), outline(("Mend", "Heals."), ("Blaze", "Burns."))
    assert differences(before, after) == [("added", "", "Mend"), ("reworded", "Flare", "Blaze")]


def test_a_second_of_the_same_is_an_addition():
    assert differences(outline(("HP", "")), outline(("HP", ""), ("HP", ""), hp="35")) == [
        ("changed", "", "HP"),
        ("added", "", "HP"),
    ]


@given(*[st.lists(st.sampled_from("abcd"), max_size=12)] * 2)
def test_marked_words_spell_both_texts(old, new):
    runs = marked(" ".join(old), " ".join(new))
    assert "".join(text for kind, text in runs if kind != "new").split() == old
    assert "".join(text for kind, text in runs if kind != "cut").split() == new
