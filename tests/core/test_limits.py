"""Each limit refuses quickly and by name, and what stays under them all cannot grow for ever."""

import resource
import signal
from contextlib import contextmanager
from pathlib import Path

import pytest

from combat import log, posts
from combat.models import Encounter
from tests.combat.tables import FLARE, foe

MEGABYTES, SECONDS = 100, 3


@contextmanager
def capped():
    """The time is the processor's own, so a busy machine does not use it up."""
    held = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    before = resource.getrlimit(resource.RLIMIT_AS)
    handler = signal.signal(signal.SIGPROF, lambda *_: pytest.fail(f"It took more than {SECONDS} seconds."))
    resource.setrlimit(resource.RLIMIT_AS, (held + MEGABYTES * 2**20, before[1]))
    signal.setitimer(signal.ITIMER_PROF, SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        resource.setrlimit(resource.RLIMIT_AS, before)
        signal.signal(signal.SIGPROF, handler)


def nested(levels):
    command = FLARE
    for _ in range(levels):
        command = {"name": "Order", "stat": "mag", "properties": [{"type": "commanding", "command": command}]}
    return foe("Queen", commands=[command])


def styled(rules):
    return foe("Dancer", commands=[FLARE | {"properties": [{"type": "stylish", "rules": [{}] * rules}]}])


def heavy(name):
    """Nearly as large as a request can be."""
    commands = [FLARE | {"name": f"Flare {number}", "flavour": "ab " * 3_333} for number in range(40)]
    provisions = [
        {"name": f"Tonic {number}", "flavour": "ab " * 3_333, "properties": [{"type": "healing"}]}
        for number in range(40)
    ]
    return foe(name, commands=commands, provisions=provisions)


PAST_A_LIMIT = {
    "request": ("steps/", {"do": "post", "text": "x" * 1_100_000}, "1 MB"),
    "post": ("steps/", {"do": "post", "text": "[b]*" * 200_000}, "50,000"),
    "name": ("combatants/", {"sheet": foe("火" * 101)}, "100"),
    "side": ("combatants/", {"sheet": foe("Orc"), "side": "x" * 900_000}, "100"),
    "count": ("combatants/", {"sheet": foe("Orc"), "count": 1_000_000}, "100"),
    "combatants": ("combatants/", {"sheet": foe("Orc"), "count": 97}, "100 combatants"),
    "targets": ("steps/", {"do": "reveal", "targets": ["x"] * 150_000}, "100"),
    "dice": ("steps/", {"do": "free_roll", "notation": "99999999999999d6"}, "100 dice"),
    "dice in all": ("steps/", {"do": "free_roll", "notation": "+".join(["100d6"] * 10)}, "100 dice"),
    "sides": ("steps/", {"do": "free_roll", "notation": "d" + "9" * 90}, "1,000 sides"),
    "faces": ("steps/", {"do": "free_roll", "notation": "d6", "dice": [1] * 300_000}, "300"),
    "style rules": ("combatants/", {"sheet": styled(21)}, "20"),
    "many style rules": ("combatants/", {"sheet": styled(200_000)}, "20"),
    "nesting": ("combatants/", {"sheet": nested(9)}, "8 levels"),
    "deep nesting": ("combatants/", {"sheet": nested(200)}, "8 levels"),
}


@pytest.mark.parametrize(("path", "body", "limit"), PAST_A_LIMIT.values(), ids=PAST_A_LIMIT)
def test_a_limit_is_named_and_nothing_changes(table, path, body, limit):
    before = table.gm.sees()
    with capped():
        answer = table.gm.send("post", path, body)
    assert answer.status_code in (400, 413)
    assert limit in answer.json()["problems"][0]["message"]
    assert table.gm.sees() == before


@pytest.mark.parametrize("markup", ["markdown", "bbcode"])
@pytest.mark.parametrize(
    "unit", ["[quote]", "> ", "*a **b ", "[", "[url=", "![a](", "- a\n  ", "<", "`a``", "[b][i]x[/b]"]
)
def test_the_most_tangled_post_that_fits_is_saved_and_shown(table, markup, unit):
    with capped():
        table.ash.step("post", text=(unit * 50_000)[:50_000], markup=markup)
        assert len(table.bea.page()) < 2_000_000


def test_the_largest_sheet_is_stored_once_however_many_copies_join(table):
    with capped():
        table.add(heavy("Mammoth"), count=96)
        assert "Mammoth 96" in table.ash.page()
    assert Encounter.objects.get().sheets.count() == 5


def test_large_sheets_fill_an_encounter_long_before_it_has_100(table):
    answers = [table.gm.send("post", "combatants/", {"sheet": heavy(f"Mammoth {number}")}) for number in range(6)]
    assert [answer.status_code for answer in answers] == [201] * 5 + [400]
    assert "4 MB of sheets" in answers[-1].text


def test_joining_and_leaving_comes_to_an_end(table, monkeypatch):
    monkeypatch.setattr("rules.limits.EVER_JOINED", 6)
    for _ in range(2):
        table.gm.step("leave", actor=table.add(foe("Rat")))
    assert "At most 6 combatants" in table.gm.send("post", "combatants/", {"sheet": foe("Rat")}).text


def test_joining_and_undoing_leaves_nothing_in_the_ledger(table):
    before = Encounter.objects.get().ledger.seqs.keys()
    table.add(foe("Rat"), hidden=True)
    table.gm.step("undo")
    assert Encounter.objects.get().ledger.seqs.keys() == before


def test_attacks_that_nobody_settles_stop_piling_up_until_they_are_settled(table, monkeypatch):
    monkeypatch.setattr(log, "STATE_KILOBYTES", 2)
    table.gm.step("configure", settings={"order": "free"})
    while len(Encounter.objects.get().state) <= 2 * 1024:
        table.ash.step("strike", table.orc)
        table.ash.step("end_turn")
    assert "at most 2 KB" in table.ash.refused("strike", table.imp)
    table.gm.step("end_turn", actor=table.orc)
    table.ash.step("strike", table.imp)


def test_a_turn_that_runs_on_goes_on_in_another_post(table, monkeypatch):
    monkeypatch.setattr(posts, "MOST_STEPS", 3)
    wordy = [table.ash.step(do, text="x" * 20_000)["post"] for do in ("guard", "settle", "end_turn")]
    endless = [table.bea.step(do)["post"] for do in ("guard", "settle", "settle", "settle")]
    assert wordy[0] == wordy[1] != wordy[2]
    assert endless[0] == endless[2] != endless[3]
