"""The fonts that ship with the site."""

import pytest

from combat.forum.card_text import Pen, drawable


@pytest.mark.parametrize("name", ["Nguyễn Łąka", "Ἀθηνᾶ", "Їжак Ғалым", "龙之剑", "龍之劍", "カタナ", "똠방각하"])
def test_each_script_is_drawn_as_written(name):
    assert drawable(name) == name


def test_a_script_that_needs_shaping_is_spelled():
    assert drawable("किरण") == "kirn"


def test_bold_is_bolder():
    assert Pen(24, "black", bold=True).width("Inkblot") > Pen(24, "black").width("Inkblot")
