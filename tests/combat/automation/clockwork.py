"""A clock that tests wind forward, and ways to read what the timekeeper did."""

import time
from datetime import UTC, datetime, timedelta

from accounts.notices.models import Notice
from combat.automation.worker import Timekeeper
from combat.ledger import moment, stamp

# A Monday.
START = datetime(2031, 3, 3, 9, 0, tzinfo=UTC)


class Clock:
    def __init__(self, monkeypatch):
        self.ahead = int(START.timestamp() * 1e9) - time.time_ns()
        monkeypatch.setattr("combat.ledger.time", self)

    def time_ns(self):
        return time.time_ns() + self.ahead

    def wait(self, hours=0):
        """A new timekeeper each time, as after a restart."""
        self.ahead += int(hours * 3_600e9)
        keeper = Timekeeper()
        keeper.tick()
        assert not keeper.failed

    def run_out(self):
        """Past the reminder of a 24-hour deadline, and then past its end."""
        self.wait(18.1)
        self.wait(6.1)


def played(table, manner):
    return [(step["name"], step["do"]) for step in table.gm.log() if step["manner"].endswith(manner)]


def notices(person):
    return " ".join(Notice.objects.filter(user=person.user).values_list("text", flat=True))


def give_orders(person, *orders, to=None):
    return person.ok("put", f"combatants/{to or person.id}/orders/", {"orders": orders})


def go_away(person):
    assert person.browser.post(f"{person.table.url}who/{person.id}/orders/", {"away": "true"}).status_code == 302


def heroes_pass(table):
    table.ash.step("end_turn")
    table.bea.step("end_turn")


def foes_pass(table):
    table.gm.step("end_turn", actor=table.orc)
    table.gm.step("end_turn", actor=table.imp)


def adjust(table, *targets, **change):
    table.gm.step("adjust", *targets, reason="The story calls for it.", **change)


def hours_from_now(time):
    time = datetime.fromisoformat(time) if isinstance(time, str) else time
    return round((time - moment(stamp())) / timedelta(hours=1))
