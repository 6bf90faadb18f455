"""The stated limits on what people can enter."""

from typing import Annotated

from msgspec import Meta

NAME_LENGTH = 100
NOTE_LENGTH = 500
ANNOUNCEMENT_LENGTH = 2_000
DESCRIPTION_LENGTH = 10_000
POST_LENGTH = 50_000
COMBATANTS = 100
# Those who have left stay in the state, so that the log can still name them.
EVER_JOINED = 500
DICE = 100
SIDES = 1_000
STYLE_RULES = 20
# What style rules may do in one step, and how many conditions and reminders they may bring the board to.
STYLE_EFFECTS = 2_000
STYLE_CHECKS = 50_000
STYLE_HELD = 2_000
OBJECTIVES = 20
CLOCKS = 20
CLOCK_SIZE = 100
TAGS = 20
# The triggers that wait at once, the steps of one, and how deep a trigger may be set by a trigger.
TRIGGERS = 50
TRIGGER_STEPS = 20
TRIGGER_NESTING = 2
# All that wait, as stored. They are part of the state, which must keep room for the fight.
TRIGGER_KILOBYTES = 100
# What all the triggers that one step sets off may do between them.
FIRED_STEPS = 200
# The other sheets that an enemy's sheet may hold, at any depth.
FORMS = 10
NESTING = 8
NUMBER = 1_000_000

Name = Annotated[str, Meta(max_length=NAME_LENGTH)]
Note = Annotated[str, Meta(max_length=NOTE_LENGTH)]
Description = Annotated[str, Meta(max_length=DESCRIPTION_LENGTH)]
Names = Annotated[tuple[Name, ...], Meta(max_length=COMBATANTS)]
Number = Annotated[int, Meta(ge=-NUMBER, le=NUMBER)]
Count = Annotated[int, Meta(ge=0, le=NUMBER)]
