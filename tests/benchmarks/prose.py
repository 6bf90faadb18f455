"""Made-up prose whose words are as unevenly common as a real language's, and are not all ASCII."""

import random
from itertools import accumulate, product

SYLLABLES = ["ka", "ri", "mo", "len", "tha", "vu", "sor", "ne", "bri", "da", "wen", "ol", "ti", "gar", "es", "pha"]
RARE = [f"{a}{b}{c}" for a, b, c in product(SYLLABLES, repeat=3)]
WORDS = [
    *[
        "the",
        "and",
        "of",
        "a",
        "she",
        "he",
        "lantern",
        "*struck*",
        "it’s",
        "**fell**",
        "café",
        "“Run!”",
        "rain",
        "bridge",
    ],
    *RARE,
    "日本語",
    "🐉",
]
ZIPF = list(accumulate(1 / rank for rank in range(1, len(WORDS) + 1)))


def prose(words=0):
    """Of any length from a line to a long post, unless `words` is given."""
    chosen = random.choices(WORDS, cum_weights=ZIPF, k=words or random.randint(10, 400))
    return "".join(word + (" " if place % 70 else ".\n\n") for place, word in enumerate(chosen, 1)).strip()


def new_name():
    return f"{random.choice(RARE).capitalize()}{random.randrange(10**6)}"
