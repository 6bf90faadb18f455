"""Searching the reference."""

import pytest

from rules.reference.library import manuals
from rules.reference.search import search


@pytest.mark.parametrize(
    ("query", "topic"),
    [
        ("guard", "guard"),
        ("How does DODGING work?", "dodge"),
        ("phoen", "phoenix-down"),
        ("hi potion", "hi-potion"),
        ("combo+", "combo"),
        ("DoT", "dot"),
        ("rule of two", "styles"),
        ("2d8kh1", "dice"),
    ],
)
def test_the_best_page_comes_first(query, topic):
    assert search(query, manuals()["command-1.4"])[0].topic == topic


def test_an_excerpt_from_a_ruling_says_so():
    assert [(hit.topic, hit.ours) for hit in search("minions")] == [("enemies", True)]


def test_across_games_a_page_comes_once_from_the_newest_edition_that_has_it():
    assert [hit.ruleset for hit in search("mirage") if hit.topic == "mirage"] == ["command-1.3"]
    assert {hit.ruleset for hit in search("attacks") if hit.topic == "attacks"} == {"command-1.4", "aimhack"}


@pytest.mark.parametrize("query", ["", "  ?! ", "guard xyzzy", "\0", "z" * 100_000], ids=range(5))
def test_nonsense_finds_nothing(query):
    assert search(query) == []


@pytest.mark.parametrize(
    ("ruleset", "query", "topic"),
    [
        ("aimhack", "defense", "attacks"),
        ("aimhack", "armor", "attacks"),
        ("aimhack", "dying", "bleeding"),
        ("aimhack", "DC", "checks"),
        ("command-1.4", "dying", "knock-out"),
        ("command-1.4", "what happens when I am killed", "knock-out"),
        ("command-1.4", "status", "conditions"),
        ("command-1.4", "statuses", "conditions"),
        ("command-1.4", "status effects", "conditions"),
        ("command-1.4", "stunned", "stun"),
        ("command-1.4", "panicked", "panic"),
        ("command-1.4", "enemy", "enemies"),
        ("command-1.4", "bosses", "enemies"),
        ("command-1.4", "elemental", "affinities"),
        ("command-1.4", "initiative", "turns"),
        ("command-1.4", "blocking", "guard"),
    ],
)
def test_a_page_is_found_by_other_forms_spellings_and_games_words(ruleset, query, topic):
    assert search(query, manuals()[ruleset])[0].topic == topic


@pytest.mark.parametrize("ruleset", manuals())
def test_dm_finds_whoever_runs_the_game(ruleset):
    hits = search("DM", manuals()[ruleset])
    assert hits
    assert all("GM" in hit.excerpt or "Keymaster" in hit.excerpt for hit in hits)


def test_either_spelling_finds_the_same_pages():
    assert search("defense") == search("defence") != []


@pytest.mark.parametrize(
    ("typed", "ours"),
    [
        *((typed, "GM") for typed in ("DMs", "GMs", "game master", "Dungeon Masters")),
        *((typed, "counterattack") for typed in ("counter attack", "counter-attacks")),
        ("cool down", "cooldown"),
        ("hit points", "HP"),
    ],
)
def test_a_plural_or_a_phrase_finds_what_our_one_word_does(typed, ours):
    assert {(hit.ruleset, hit.topic) for hit in search(typed)} == {(hit.ruleset, hit.topic) for hit in search(ours)}
    assert search(typed)
