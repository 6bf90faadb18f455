"""What someone asks for. The page and the API read it alike."""

import re
from typing import Any

from django import forms

from core.folding import fold
from rules.limits import NAME_LENGTH

MOST_TERMS = 10
TERM = re.compile(r'["“„«]([^"“”«»]+)["“”»]|([^\s"“”„«»]+)')


def terms_of(typed: str) -> list[str]:
    """Each word, or each run of words in quotation marks."""
    terms = (phrase or word.strip(",.;:!?") or word for phrase, word in TERM.findall(typed))
    return [term for term in dict.fromkeys(" ".join(fold(term).split()) for term in terms) if term]


class SearchForm(forms.Form):
    q = forms.CharField(
        required=False,
        max_length=200,
        label="Words",
        help_text="Put words in quotation marks to find them side by side.",
    )
    character = forms.CharField(required=False, max_length=NAME_LENGTH, label="Character")
    since = forms.DateField(required=False, label="From this day")
    until = forms.DateField(required=False, label="To this day")
    before = forms.IntegerField(required=False, min_value=0, max_value=2**62)

    def clean_q(self) -> list[str]:
        terms = terms_of(self.cleaned_data["q"])
        if len(terms) > MOST_TERMS:
            raise forms.ValidationError(f"Search for at most {MOST_TERMS} words, or put them in quotation marks.")
        return terms

    def clean_character(self) -> str:
        return fold(self.cleaned_data["character"])

    def clean(self) -> dict[str, Any]:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and since > until:
            self.add_error("until", "The last day comes before the first day.")
        return self.cleaned_data
