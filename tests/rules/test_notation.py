from contextlib import suppress
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.common.notation import Notation, Part, read_notation, read_roll, spell_purpose
from rules.dice import EnteredDice, SeededDice
from rules.problems import Refusal


def total(notation, dice):
    return sum(term.value for term in notation.roll(dice)[1])


@pytest.mark.parametrize(
    ("text", "faces", "result"),
    [
        ("2d8kh1+2", [3, 7], 9),
        ("2d8 KL", [3, 7], 3),
        ("d20 + 6", [11], 17),
        ("3D6", [1, 2, 3], 6),
        ("4d6kh3", [1, 4, 4, 6], 14),
        ("d6 − d4 – 1", [2, 4], -3),
        ("d%", [100], 100),
        ("4", [], 4),
    ],
)
def test_rolls_as_people_write_them(text, faces, result):
    assert total(read_notation(text), EnteredDice(faces)) == result


def test_only_one_of_two_equal_dice_is_marked_as_kept():
    dice, _ = read_notation("2d8kh1").roll(EnteredDice([5, 5]))
    assert [die.used for die in dice] == [True, False]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (" ", "Say what to roll"),
        ("d20 6", "not dice notation"),
        ("d20+", "not dice notation"),
        ("2d8k1", "kh or kl"),
        ("2d8kh3", "from 1 to 2"),
        ("0d6", "at least one"),
        ("d1001", "1,000 sides"),
        ("60d6+41d6", "100 dice"),
        ("9" * 50, "at most 1,000,000"),
        ("1+" * 60, "100 characters"),
    ],
)
def test_a_bad_roll_is_refused_by_name(text, words):
    with pytest.raises(Refusal, match=words):
        read_notation(text)


@pytest.mark.parametrize(
    ("text", "summary"),
    [("4", "4 HP"), ("2d6+1", "3–13 HP, 8 on average"), ("2d6kh1", "1–6 HP"), ("d4-2", "0–2 HP"), ("d4-9", "0 HP")],
)
def test_a_summary_gives_a_mean_only_where_it_is_exact(text, summary):
    assert read_notation(text).summary("HP") == summary


def test_the_bounds_match_playing_every_face():
    notation = read_notation("3d4kl2-d6+1")
    totals = [total(notation, EnteredDice(faces)) for faces in product(*[range(1, 5)] * 3, range(1, 7))]
    assert notation.bounds() == (min(totals), max(totals))


@st.composite
def parts(draw):
    sign, count = draw(st.sampled_from([1, -1])), draw(st.integers(1, 9))
    if draw(st.booleans()):
        return Part(sign, count)
    kept = draw(st.integers(1, count))
    return Part(sign, count, draw(st.integers(1, 1000)), kept, kept < count and draw(st.booleans()))


@given(st.lists(parts(), min_size=1, max_size=6), st.integers())
def test_any_roll_reads_back_from_its_own_spelling_and_stays_in_bounds(some, seed):
    notation = Notation(tuple(some))
    assert read_notation(str(notation).upper().replace("+", " + ")) == notation
    low, high = notation.bounds()
    assert low <= total(notation, SeededDice(seed)) <= high


@given(st.text("0123456789dDkhlp+-% ()#:²٣２ｄ\0", max_size=12))
def test_any_text_is_refused_or_has_a_spelling_that_means_the_same(text):
    notation = None
    with suppress(Refusal):
        notation = read_notation(text)
    if notation:
        assert total(read_notation(str(notation)), SeededDice(1)) == total(notation, SeededDice(1))


@pytest.mark.parametrize(
    ("typed", "read", "label"),
    [
        ("1d6 + -1", "1d6-1", ""),
        ("1d6 - -1", "1d6+1", ""),
        ("1d6+(-1)", "1d6-1", ""),
        ("(2d6) plus 3 minus 1", "2d6+3-1", ""),
        ("1d20+5 to hit", "1d20+5", "to hit"),
        ("1d20+5 damage", "1d20+5", "damage"),
        ("1d20 kick the door", "1d20", "kick the door"),
        ("1d20 plant lore vs DC 15", "1d20", "plant lore vs DC 15"),
        ("1d20+5 (Seize the Advantage)", "1d20+5", "Seize the Advantage"),
        ("2d20kh1 with advantage", "2d20kh1", "with advantage"),
        ("1d8[fire]", "1d8", "fire"),
        ("1d20 - Orc-2", "1d20", "Orc-2"),
        ("1d20 # Sword +1", "1d20", "Sword +1"),
        ("Perception: d20+3", "1d20+3", "Perception"),
        ("Attack 1d20+5", "1d20+5", "Attack"),
        ("/r Sneak attack, d20 + 5 vs Orc 2", "1d20+5", "Sneak attack, vs Orc 2"),
        ("Attack 2 1d20", "1d20", "Attack 2"),
        ("Damage 3 + 1d6", "3+1d6", "Damage"),
        ("Orc 2: d20", "1d20", "Orc 2"),
        ("2nd attack 1d20", "1d20", "2nd attack"),
        ("1d20 2nd attack", "1d20", "2nd attack"),
        ("1d20+5 - 2nd attack", "1d20+5", "2nd attack"),
        ("2d20kh (3rd try)", "2d20kh1", "3rd try"),
        ("2d20kh 2nd try", "2d20kh1", "2nd try"),
        ("1d20 Disarm, no advantage", "1d20", "Disarm, no advantage"),
        ("1d20 # adv", "1d20", "adv"),
        ("/roll 1d20+3", "1d20+3", ""),
        ("!r d20 Stealth", "1d20", "Stealth"),
        ("Roll 3D6.", "3d6", ""),
        ("[[1d20+3]]", "1d20+3", ""),
        ("[roll]2d6[/roll]", "2d6", ""),
        ("`/r 2d6`", "2d6", ""),
        ("4d6dl1", "4d6kh3", ""),
        ("4d6dl", "4d6kh3", ""),
        ("4d6d1", "4d6kh3", ""),
        ("4d6dh1+2", "4d6kl3+2", ""),
        ("4d6 drop the lowest", "4d6kh3", ""),
        ("4d6 keep highest 3 Strength", "4d6kh3", "Strength"),
        ("2d20 keep the lower", "2d20kl1", ""),
        ("２ｄ６", "2d6", ""),
        ("２Ｄ６＋１\N{IDEOGRAPHIC SPACE}命中！", "2d6+1", "命中！"),
        ("٢d٦", "2d6", ""),
    ],
)
def test_a_roll_is_read_as_it_was_meant(typed, read, label):
    notation = read_roll(typed, "")
    assert (str(notation), notation.label) == (read, label)


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("7", "at least one die"),
        ("3 + 4 to hit", "at least one die"),
        ("/roll", "Say what to roll"),
        ("/gmroll d20", "not dice notation"),
        ("d6²", "not dice notation"),
        ("2d6*2", "not dice notation"),
        ("3d6!", "not dice notation"),
        ("1d20 + STR", "not dice notation"),
        ("d20: 2d6", "not dice notation"),
        ("2d6 d8", "would not be rolled"),
        ("2d6 x2", "would not be rolled"),
        ("1d20 to hit +5", "would not be rolled"),
        ("1d6 fire + 1d4 cold", "would not be rolled"),
        ("4d6+1 drop lowest", "would not be rolled"),
        ("4d6 reroll 1s", "would not be rolled"),
        ("1d20+5 adv", "2d20kh1"),
        ("1d20 to hit with disadvantage", "2d20kl1"),
        ("1d20+3 w/ adv", "2d20kh1"),
        ("1d20+3 w/dis", "2d20kl1"),
        ("1d20+3 stealth disadvantage", "2d20kl1"),
        ("1d20+3 stealth (adv.)", "2d20kh1"),
        ("adv 1d20+3", "2d20kh1"),
        ("Stealth with advantage: 1d20", "2d20kh1"),
        ("STR + 1d20", "not dice notation"),
        ("half of 2d6", "not dice notation"),
        ("Orc 2 d20", "not dice notation"),
        ("roll two d6", "not dice notation"),
        ("Attack +5 1d20", "would not be rolled"),
        ("1d20 + 2nd", "not dice notation"),
        ("4d6dl4", "leaves no die"),
    ],
)
def test_what_would_change_the_roll_is_never_taken_for_a_label(typed, words):
    with pytest.raises(Refusal, match=words):
        read_roll(typed, "")


def test_words_in_both_places_are_all_kept():
    assert read_roll("d20 to hit", " Sword ").label == "Sword, to hit"
    with pytest.raises(Refusal, match="100 characters in all"):
        read_roll("d20 to hit", "x" * 100)


def test_a_label_reads_on_from_its_roll():
    assert [spell_purpose(label) for label in ("", "Torch", "to hit")] == ["", " for Torch", " to hit"]
