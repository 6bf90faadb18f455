"""The directory's forms. The services judge what is typed."""

from django import forms


class EntryForm(forms.Form):
    recruiting = forms.BooleanField(label="It is looking for players", required=False)
    pitch = forms.CharField(
        label="What it is about",
        help_text="Optional. A few plain lines, such as the setting and how often you post.",
        required=False,
        widget=forms.Textarea({"rows": 4, "data-draft": "#pitch"}),
    )


class AskForm(forms.Form):
    note = forms.CharField(
        label="A note for the GM",
        help_text="Optional. Say who you would play.",
        required=False,
        widget=forms.Textarea({"rows": 3, "data-draft": "#note"}),
    )
