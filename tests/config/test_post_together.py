"""Sixteen people post to one encounter across two workers, and the server is killed under them."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import requests

from tests.config.conftest import wait_until
from tests.config.crowd import Crowd, at_once

TURNS = 10


def play(player, receipts, turns=TURNS):
    """Each step's text is its key, so playing again from the start repeats nothing."""
    for turn in range(turns):
        for do in ("guard", "end_turn"):
            text = f"{player.id} {turn} {do}"
            receipt = player.step(do, key=text, text=text)
            assert receipts.setdefault(text, receipt) == receipt


def assert_log_is(crowd, receipts):
    log = [step for step in crowd.gm.log() if step["text"]]
    told = sorted((receipt["seq"], receipt["post"], text) for text, receipt in receipts.items())
    assert [(step["seq"], step["post"], step["text"]) for step in log] == told
    for player in crowd.players:
        own = [step for step in log if step["actor"] == player.id]
        assert [step["text"] for step in own] == [text for text in receipts if text.startswith(player.id)]
        assert len({step["post"] for step in own}) * 2 == len(own)


def test_every_accepted_step_is_logged_once_and_a_reader_misses_none(crowded_site):
    crowd, receipts, read = Crowd(crowded_site), {}, []
    with ThreadPoolExecutor(1) as pool:
        playing = pool.submit(at_once, lambda player: play(player, receipts), crowd.players)
        while not playing.done():
            read += crowd.gm.log(after=read[-1]["seq"] if read else 0)
        playing.result()
    assert len(receipts) == 16 * TURNS * 2
    assert_log_is(crowd, receipts)
    assert read + crowd.gm.log(after=read[-1]["seq"]) == crowd.gm.log()
    crowd.audit()


def test_racing_repeats_of_a_key_roll_once(crowded_site):
    crowd = Crowd(crowded_site, joined=1)
    for do, fields in [("free_roll", {"notation": "9d1000"}), ("guard", {}), ("end_turn", {})]:
        answers = at_once(lambda player, do=do, fields=fields: player.step(do, do, **fields), crowd.players[:1] * 16)
        assert answers == answers[:1] * 16
    assert [step["do"] for step in crowd.gm.log()[3:]] == ["free_roll", "guard", "end_turn"]


def test_a_turn_is_ended_once_however_many_race_to_end_it(crowded_site):
    ash = Crowd(crowded_site, joined=1, order="sides").players[0]
    answers = at_once(lambda player: player.send("POST", "steps/", {"do": "end_turn", "actor": ash.id}), [ash] * 8)
    assert sorted(status for status, _ in answers) == [201] + [400] * 7


def test_players_who_act_on_the_same_page_all_succeed(crowded_site):
    crowd = Crowd(crowded_site, order="sides")
    drawn = crowd.gm.ok("GET", "")["seq"]
    at_once(lambda player: player.step("strike", targets=[crowd.orc], since=drawn), crowd.players)
    assert len(crowd.gm.ok("GET", "")["combatants"][-1]["incoming"]) == 16


def test_a_book_joins_once_however_many_race_to_join_it(crowded_site):
    crowd = Crowd(crowded_site, joined=0)
    joining = {"book": crowd.players[0].book, "invite": crowd.invite}
    answers = at_once(lambda player: player.send("POST", "combatants/", joining), crowd.players[:1] * 8)
    assert sorted(status for status, _ in answers) == [201] + [400] * 7
    assert len(crowd.gm.ok("GET", "")["combatants"]) == len(crowd.gm.ok("GET", "members/")["results"]) == 2


def test_kill_9_loses_no_acknowledged_step_and_leaves_no_half_of_one(crowded_site):
    crowd, receipts = Crowd(crowded_site), {}

    def play_until_cut_off(player):
        with suppress(requests.RequestException):
            play(player, receipts, turns=100)

    with ThreadPoolExecutor(1) as pool:
        playing = pool.submit(at_once, play_until_cut_off, crowd.players)
        wait_until(lambda: len(receipts) >= 60 or playing.done())
        crowded_site.kill()
        playing.result()
    crowded_site.start("--workers", "2")
    logged = {step["text"]: step["seq"] for step in crowd.gm.log()}
    assert {text: receipt["seq"] for text, receipt in receipts.items()}.items() <= logged.items()
    crowd.audit()

    # A step whose answer was lost is sent again with its key, and is then in the log once.
    reached = max(int(text.split()[1]) for text in logged if text)
    at_once(lambda player: play(player, receipts, turns=reached + 1), crowd.players)
    assert_log_is(crowd, receipts)
