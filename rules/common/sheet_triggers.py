"""Triggers as an enemy's sheet holds them. Any draft fits these types, and `rules.triggers.checks` judges it."""

from typing import Annotated

from msgspec import Meta

from rules.common import intents as i
from rules.common.state import When
from rules.limits import TRIGGER_STEPS, TRIGGERS, Name


class SheetTrigger(i.GmIntent, frozen=True, tag="trigger"):
    """It names combatants by words such as "me", and sheets by their names among the enemy's `forms`."""

    name: Name = ""
    when: When = When()
    steps: "Annotated[tuple[SheetStep, ...], Meta(max_length=TRIGGER_STEPS)]" = ()
    shown: bool = False


SheetStep = (
    i.Announce
    | i.Improvise
    | i.Adjust
    | i.Summon
    | i.Transform
    | i.Reveal
    | i.Hide
    | i.Dismiss
    | i.MoveClock
    | i.SetObjective
    | i.EndFight
    | i.RemoveTrigger
    | SheetTrigger
)
SheetTriggers = Annotated[tuple[SheetTrigger, ...], Meta(max_length=TRIGGERS)]
