import multiprocessing
import os
from contextlib import closing

import pytest

from combat.analysis import spell as spells
from combat.analysis.spell import Spell
from rules.common.state import Settings
from rules.registry import game_of
from rules.rehearsal import hp_search
from rules.rehearsal.fight import Setup
from rules.rehearsal.run import Progress, Run
from rules.rehearsal.stage import Entrant, line_up, set_stage

AN_HOUR = 3600


@pytest.fixture(autouse=True)
def two_cores(settings, monkeypatch):
    """However slow the machine, fights are shared, a few at a time."""
    settings.REHEARSAL_CORES = 2
    monkeypatch.setattr(spells, "SECONDS_TO_SHARE", AN_HOUR)
    monkeypatch.setattr(spells, "SECONDS_A_SHARE", 0.007)
    yield
    assert multiprocessing.active_children() == []


def new_run(ruleset="command-1.4", **asked):
    game = game_of(ruleset)
    party, enemies = [Entrant(game.books.examples()[0], False)], [Entrant(game.npcs.examples()[0], True, 2)]
    return Run(game, set_stage(game, line_up(game, Settings(), party, enemies)), Progress(seed=7, **asked))


def alone(run):
    while run.play_next():
        pass
    return run.progress


def in_spells(run, seconds=AN_HOUR, to_pause=AN_HOUR):
    """Its progress, and the processor time that it reported."""
    more, total = True, 0
    while more:
        spell = Spell(run, to_pause)
        more, spent = spell.play_for(seconds, is_last=True)
        spell.close()
        total += spent
    return run.progress, total


@pytest.fixture
def in_helpers(monkeypatch):
    """Changes how a helper plays a fight. Returns a list of the seeds that the worker plays itself."""
    play, worker, own = Setup.play, os.getpid(), []

    def change(instead=play):
        def either(setup, seed, *rest):
            own.append(seed)
            return (play if os.getpid() == worker else instead)(setup, seed, *rest)

        monkeypatch.setattr(Setup, "play", either)
        return own

    return change


@pytest.mark.parametrize("ruleset", ["command-1.4", "aimhack"])
def test_helpers_play_all_but_the_first_fight_and_find_what_one_core_does(ruleset, in_helpers):
    expected, own = alone(new_run(ruleset, fights=60)), in_helpers()
    assert (in_spells(new_run(ruleset, fights=60))[0], len(own)) == (expected, 1)


@pytest.mark.parametrize("seconds", [AN_HOUR, 0.05])
def test_the_search_for_hp_takes_the_same_turns(seconds, monkeypatch):
    monkeypatch.setattr(hp_search, "PROBE_FIGHTS", 50)
    monkeypatch.setattr(hp_search, "PROOF_FIGHTS", 60)
    expected = alone(new_run(fights=40, search=hp_search.Search(0.5)))
    assert len(expected.search.probes) > 2
    assert in_spells(new_run(fights=40, search=hp_search.Search(0.5)), seconds)[0] == expected


def test_helpers_play_on_between_saves(in_helpers):
    expected, own, run = alone(new_run(fights=60)), in_helpers(), new_run(fights=60)
    with closing(Spell(run, AN_HOUR)) as spell:
        while spell.play_for(0, is_last=False)[0]:
            pass
    assert (run.progress, len(own)) == (expected, 1)


def test_a_fight_that_a_helper_pauses_goes_on_in_the_next_spell(in_helpers):
    expected, play = alone(new_run(fights=8)), Setup.play
    own = in_helpers(lambda setup, seed, paused, _: play(setup, seed, paused, lambda: True))
    assert (in_spells(new_run(fights=8))[0], len(own)) == (expected, 8)


def test_it_goes_on_alone_when_a_helper_is_killed(in_helpers, caplog):
    expected = alone(new_run(fights=20))
    in_helpers(lambda *_: os._exit(9))
    assert in_spells(new_run(fights=20))[0] == expected
    assert "goes on with one core" in caplog.text


def test_it_goes_on_alone_where_no_helper_can_start(monkeypatch):
    def refuse(*_):
        raise OSError("no semaphores")

    monkeypatch.setattr(spells, "ProcessPoolExecutor", refuse)
    assert in_spells(new_run(fights=20))[0] == alone(new_run(fights=20))


def test_a_fault_in_a_helper_is_not_hidden(in_helpers):
    in_helpers(lambda *_: 1 / 0)
    spell = Spell(new_run(), AN_HOUR)
    with pytest.raises(ZeroDivisionError):
        spell.play_for(AN_HOUR, is_last=True)
    spell.close()


def test_the_time_of_helpers_counts_against_the_limit(in_helpers, monkeypatch):
    clock, play = [0], Setup.play
    monkeypatch.setattr(spells.time, "thread_time", lambda: clock[0])

    def for_a_second(*arguments):
        clock[0] += 1
        return play(*arguments)

    in_helpers(for_a_second)
    assert in_spells(new_run(fights=21))[1] == 20


def test_long_fights_are_not_shared(in_helpers, monkeypatch):
    monkeypatch.setattr(spells, "SECONDS_TO_SHARE", 0)
    own = in_helpers()
    in_spells(new_run(fights=5))
    assert len(own) == 5


def test_the_worker_keeps_its_database_and_its_results(table, run_tasks, settings):
    findings = []
    for settings.REHEARSAL_CORES in (2, 1):
        id = table.gm.ok("post", "rehearsals/", {"fights": 100, "seed": 3})["id"]
        run_tasks()
        findings.append(table.gm.ok("get", f"rehearsals/{id}/")["findings"])
    assert (findings[0], findings[0]["fights"]) == (findings[1], 100)
