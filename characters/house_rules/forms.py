"""The forms around the builder of house rules."""

from django import forms

from rules.house import LONGEST_NAME, bases
from rules.registry import games


def editions() -> dict[str, str]:
    return {id: games()[id].name for id in bases()}


class StartForm(forms.Form):
    name = forms.CharField(
        label="Name of your rules", max_length=LONGEST_NAME, help_text="Such as “1.4 with our rules”."
    )
    base = forms.ChoiceField(label="Start from", choices=editions)


class ImportForm(forms.Form):
    file = forms.FileField(
        label="A file of house rules from another site", widget=forms.FileInput({"accept": ".json,application/json"})
    )


class PublishForm(forms.Form):
    version = forms.IntegerField(widget=forms.HiddenInput)
    default = forms.BooleanField(label="Use these rules for new encounters and characters", required=False)
