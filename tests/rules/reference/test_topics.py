"""The reference covers what the rest of the site links to, and follows each edition."""

import re
from pathlib import Path

import pytest

import rules
from rules.command.editions import EDITIONS
from rules.reference.library import manuals, shelves
from rules.registry import FAMILIES, games

LINK = re.compile(r"""\brule(?:: str)? ?= ?["']([a-z-]+)["']""")


def topic(edition, id):
    return manuals()[f"command-{edition}"].topics[id]


def test_every_game_has_a_reference():
    assert set(games()) <= set(manuals())


@pytest.mark.parametrize("edition", EDITIONS, ids=lambda edition: edition.id)
def test_every_condition_action_property_and_provision_has_a_page(edition):
    assert {*edition.conditions, *edition.prices.of, *edition.actions, *edition.provisions} <= set(
        manuals()[edition.id].topics
    )


@pytest.mark.parametrize("manual", manuals().values(), ids=lambda manual: manual.ruleset)
def test_topics_have_their_own_ids_and_tables_lead_somewhere(manual):
    topics = [each for chapter in manual.chapters for each in chapter.topics]
    assert len(topics) == len(manual.topics)
    tables = [table for each in topics for table in each.tables]
    assert {row.topic for table in tables for row in table.rows} - {""} <= set(manual.topics)
    assert all(len(row.cells) == len(table.head) for table in tables for row in table.rows)


@pytest.mark.parametrize("family", FAMILIES)
def test_every_topic_that_a_games_code_names_exists(family):
    root = Path(rules.__file__).parent
    sources = [*(root / family).rglob("*.py"), *(root / "table").glob("*.py"), *root.glob("*.py")]
    named = {id for path in sources for id in LINK.findall(path.read_text())}
    game = next(manual.game for id, manual in manuals().items() if id.startswith(family))
    assert named <= {id for manual in shelves()[game] for id in manual.topics}


def test_raid_follows_the_edition():
    assert topic("1.0", "raid").tags[0] == "STR"
    assert "no Cover or Dodge" in topic("1.1", "raid").summary
    assert "no Dodge allowed" in topic("1.4", "raid").summary


def test_affinity_thresholds_follow_the_edition():
    assert topic("1.2", "affinities").tables[0].rows[0].cells == ("Weak", "+4", "on 2 or more", "on 6 or more")
    assert topic("1.3", "affinities").tables[0].rows[0].cells == ("Weak", "+4", "on any roll", "on 8 or more")


def test_an_edition_lists_only_its_own_advancements():
    def critical(edition):
        return [row.cells[0] for row in topic(edition, "advancements").tables[2].rows]

    assert "Stat increase" in critical("1.2")
    assert "Stat increase or d8 provisions" in critical("1.3")


def test_see_also_leaves_out_what_the_edition_lacks():
    assert "mirage" in topic("1.3", "deck").see
    assert "mirage" not in topic("1.4", "deck").see


def test_a_low_base_is_strong_in_the_dreaming():
    chances = manuals()["duality"].topics["focuses"].tables[0]
    assert dict(zip(chances.head, chances.rows[1].cells, strict=True)) == {
        "Base": "3",
        "Waking": "2 in 8",
        "Dreaming": "5 in 8",
    }
