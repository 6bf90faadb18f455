"""Filling a log with many posts, and reading its pages."""

import re

from combat.access import seat_at
from combat.log import Ask, open_log
from combat.prose import render_prose
from rules.common.intents import Post
from tests.combat.tables import soup_of


def narrate(table, count):
    with open_log(seat_at(table.gm.user, table.id)) as log:
        for number in range(count):
            log.append(Ask(Post(), prose=render_prose(f"Tale {number}.", "markdown")))


def link_in(page, text):
    return soup_of(page).find("a", string=text)["href"]


def tales(page):
    return [int(number) for number in re.findall(r"Tale (\d+)\.", soup_of(page).select_one("#log").text)]
