"""House rules and a style that add words for the reader to know."""

from dataclasses import replace as edition_with

from rules.command.conditions import Condition
from rules.command.editions import V1_4, HomebrewProperty
from rules.command.style_language import Feature, Resource, Style

HOUSE = edition_with(
    V1_4,
    conditions=V1_4.conditions.including(
        Condition("deep-freeze", "Deep Freeze", "negative", "You lose 1 HP."), elements=("void", "blood moon")
    ),
    homebrew={"homebrew-piercing": HomebrewProperty("Piercing", "It deals 2 more damage to anyone with Protect.", ())},
    prices=edition_with(V1_4.prices, of={**V1_4.prices.of, "homebrew-piercing": 1}),
)
STYLE = Style(
    features=(
        Feature("resource", resource=Resource("Embers", "Ember")),
        Feature("positive", "Slow Dance"),
        Feature("negative", "Soaked"),
    )
)
