"""The forms for a post's prose, free rolls and imports. The services check what is typed, as they do for the API."""

from django import forms

from combat.forum.transcripts.upload import MEGABYTES


class PostForm(forms.Form):
    """All that a post's page can send. `do` is the button, and `seq` the step whose prose it is about."""

    do = forms.CharField(required=False)
    seq = forms.CharField(required=False, empty_value="0")
    text = forms.CharField(required=False, strip=False)
    reason = forms.CharField(required=False, strip=False)


class PreviewForm(forms.Form):
    text = forms.CharField(required=False, strip=False)
    markup = forms.CharField(required=False)


class RollForm(forms.Form):
    notation = forms.CharField(
        label="Roll",
        help_text="Such as d20+6, 3d6 or 2d8kh1+2.",
        required=False,
        strip=False,
        widget=forms.TextInput(
            {"required": True, "autocapitalize": "none", "autocomplete": "off", "spellcheck": "false"}
        ),
    )
    label = forms.CharField(
        label="What it is for",
        help_text="Said before the dice fall.",
        required=False,
        strip=False,
        widget=forms.TextInput({"maxlength": 100}),
    )


class ImportForm(forms.Form):
    file = forms.FileField(
        label="The JSON file",
        help_text=f"Up to {MEGABYTES} MB.",
        required=False,
        allow_empty_file=True,
        widget=forms.FileInput({"required": True, "accept": ".json,application/json"}),
    )
