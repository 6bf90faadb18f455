"""Ready-made styles, invented for Turnpost as starting points."""

from rules.command.styles.examples import conditions, reflexes, resources, timing
from rules.command.styles.examples.parts import Example

__all__ = ["EXAMPLES", "Example"]

EXAMPLES = (
    resources.WICK_AND_WAX,
    conditions.THE_BELL_ANSWERS,
    conditions.RED_LEDGER,
    conditions.PAPER_THEATRE,
    resources.SUN_AND_MOON_KATA,
    resources.BREAKING_POINT,
    conditions.HOUND_AND_HORN,
    resources.THREE_BEAT_WALTZ,
    reflexes.HOUSE_EDGE,
    resources.PRISM,
    conditions.BEDSIDE_MANNER,
    conditions.MARTYRS_HYMN,
    resources.LAST_ROUND,
    reflexes.MIRROR_FENCING,
    resources.BONE_CHOIR,
    reflexes.MAGPIE,
    timing.OVERDRIVE,
    timing.CHORUS_LINE,
    timing.HOURGLASS,
    timing.FIELD_NOTES,
    timing.PETTY_CASH,
)
