"""Ready-made Duality System characters and NPCs."""

from rules.duality.sheet import Sheet

CHARACTERS = (
    Sheet(
        "Odile Nightjar",
        "A night-bus driver whose last stop is not on the map.",
        focuses={"Ego": 3, "Body": 5, "Wits": 6},
        interests={"Back streets": 2, "Engines": 1},
    ),
    Sheet(
        "Tobias Winkle",
        "A locksmith who has not slept properly since he opened that door.",
        focuses={"Ego": 6, "Body": 4, "Wits": 7},
        interests={"Locks": 2, "Old clocks": 2},
    ),
    Sheet(
        "Juniper Halflight",
        "Fails every exam awake and remembers every answer asleep.",
        focuses={"Ego": 2, "Body": 4, "Wits": 3},
        interests={"Fairy tales": 3},
    ),
)

NPCS = (
    Sheet(
        "The Usher of Stairs",
        "Always one landing above you, holding a torch.",
        focuses={"Ego": 2, "Body": 3, "Wits": 4},
        interests={"Directions": 2},
    ),
    Sheet(
        "Inspector Daybreak",
        "Believes in nothing that cannot be filed.",
        focuses={"Ego": 7, "Body": 5, "Wits": 7},
        interests={"Paperwork": 3},
    ),
    Sheet(
        "The Moth Broker",
        "Buys unfinished dreams and sells their endings.",
        focuses={"Ego": 4, "Body": 6, "Wits": 2},
        interests={"Bargains": 2, "Lamps": 1},
    ),
)
