"""The form in which a search compares words and names."""

import re
import unicodedata

# Accents, and the vowel points of Hebrew and Arabic. People type with and without them.
MARKS = re.compile("[\u0300-\u036f\u05b0-\u05bd\u05c1\u05c2\u0640\u064b-\u0652]")
LOOKALIKES = {"’": "'", "‘": "'", "ı": "i"}


def fold(text: str) -> str:
    """Without letter case, accents or differences of width."""
    if text.isascii():
        return text.lower()
    text = MARKS.sub("", unicodedata.normalize("NFKD", text).casefold())
    for sign, usual in LOOKALIKES.items():
        text = text.replace(sign, usual)
    return unicodedata.normalize("NFC", text)
