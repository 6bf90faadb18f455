"""The forms for a forum count and for an award. The services judge what is typed."""

import re
from typing import Any

from django import forms


class WholeNumberField(forms.IntegerField):
    """It reads a count as a forum prints it, with a separator between the thousands."""

    widget = forms.TextInput({"inputmode": "numeric", "autocomplete": "off"})

    def to_python(self, value: Any) -> int | None:
        if re.fullmatch(r"\s*\d{1,3}([,.'\s]\d{3})+\s*", value or ""):
            value = re.sub(r"\D", "", value)
        return super().to_python(value)


class ForumCountForm(forms.Form):
    posts = WholeNumberField(
        label="Posts on the forum",
        help_text="The character's whole count there, as it is today. It takes the place of the last one.",
    )
    copies = WholeNumberField(
        label="How many of those are copies of posts made here?",
        help_text="They are counted here already, and a post counts once.",
        required=False,
    )
    note = forms.CharField(
        label="A note for the moderators", help_text="Optional. Say where they can check the count.", required=False
    )


class AwardForm(forms.Form):
    to = forms.MultipleChoiceField(label="For", required=False, widget=forms.CheckboxSelectMultiple)
    posts = WholeNumberField(label="Posts for each")
    reason = forms.CharField(
        label="What it is for",
        help_text="The moderators and the player read this.",
        required=False,
        widget=forms.Textarea({"rows": 2, "data-draft": "#reason"}),
    )

    def __init__(self, *args: Any, party: list[tuple[str, str]], **options: Any) -> None:
        super().__init__(*args, **options)
        to = self.fields["to"]
        assert isinstance(to, forms.MultipleChoiceField)
        to.choices = party
