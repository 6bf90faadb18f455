import msgspec
import pytest

from rules.duality.sheet import Sheet
from rules.parsing import parse
from rules.problems import Refusal
from tests.rules.duality.conftest import DUALITY, LOCKSMITH


def locksmith(ego=3, **changes):
    return parse({**LOCKSMITH, "name": "Tobias", "focuses": LOCKSMITH["focuses"] | {"ego": ego}, **changes}, Sheet)


@pytest.mark.parametrize(("die", "highest"), [(8, 7), ("d12", 11)])
def test_a_base_leaves_a_face_on_each_side(die, highest):
    legal = [base for base in range(14) if not DUALITY.books.check(locksmith(base, die=die)).errors]
    assert legal == list(range(2, highest + 1))


@pytest.mark.parametrize(
    ("changes", "path"),
    [
        ({"focuses": {"ego": 3, "body": 5}}, "focuses"),
        ({"focuses": {"ego": 3, "body": 5, "wits": 5, "luck": 5}}, "focuses"),
        ({"focuses": {"ego": 3, "body": 5, "EGO": 5}}, "focuses.2.name"),
        ({"interests": {" ": 1}}, "interests.0.name"),
        ({"interests": {"Rewards": 1}}, "interests.0.name"),
        ({"interests": {"locks": -1}}, "interests.0.uses"),
    ],
)
def test_what_is_illegal(changes, path):
    assert [problem.path for problem in DUALITY.books.check(locksmith(**changes)).errors] == [path]


def test_named_values_and_lists_are_the_same_sheet():
    sheet = locksmith(interests={"St. Elmo's fire": 2})
    assert sheet == locksmith(interests=[{"name": "St. Elmo's fire", "uses": 2}])
    assert msgspec.json.decode(msgspec.json.encode(sheet), type=Sheet) == sheet


def test_a_new_interest_is_no_rebuild_but_a_moved_base_is():
    assert DUALITY.books.rebuilt(locksmith(), locksmith(interests=LOCKSMITH["interests"] | {"cats": 1})) == []
    assert DUALITY.books.rebuilt(locksmith(), locksmith(6)) == ["The Base of ego changes from 3 to 6."]


def test_a_focus_name_past_the_limit_is_refused_by_its_length():
    with pytest.raises(Refusal, match="101 characters"):
        parse({"focuses": [{"name": "x" * 101}]}, Sheet)
