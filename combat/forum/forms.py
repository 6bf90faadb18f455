"""The forms of this app's pages. The services check what is typed, as they do for the API."""

from django import forms

from characters import portraits
from combat.forum.transcripts.upload import MEGABYTES
from core.markup.flavours import Flavour


class PostForm(forms.Form):
    """All that a post's page can send. `do` is the button, and `seq` the step whose prose it is about."""

    do = forms.CharField(required=False)
    seq = forms.CharField(required=False, empty_value="0")
    text = forms.CharField(required=False, strip=False)
    reason = forms.CharField(required=False, strip=False)


class PreviewForm(forms.Form):
    text = forms.CharField(required=False, strip=False)
    markup = forms.CharField(required=False)
    name = forms.CharField(required=False)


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
        help_text=f"Up to {MEGABYTES:,} MB.",
        required=False,
        allow_empty_file=True,
        widget=forms.FileInput({"required": True, "accept": ".json,application/json"}),
    )


class PictureForm(forms.Form):
    picture = forms.FileField(
        label="Picture",
        help_text=f"JPEG, PNG, WebP or GIF, up to {portraits.MEGABYTES} MB.",
        required=False,
        allow_empty_file=True,
        widget=forms.FileInput({"required": True, "accept": "image/jpeg,image/png,image/webp,image/gif"}),
    )


class PremiseForm(forms.Form):
    premise = forms.CharField(
        label="Story so far",
        help_text="Everyone who can read the encounter, or is invited to it, can read this. Markdown and BBCode work.",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 10, "dir": "auto"}),
    )
    thread = forms.CharField(
        label="Address of the forum thread",
        help_text="After a player copies a post, they are offered this link.",
        required=False,
        widget=forms.TextInput({"inputmode": "url", "autocapitalize": "none"}),
    )
    base = forms.CharField(required=False, widget=forms.HiddenInput)


class TemplateForm(forms.Form):
    text = forms.CharField(
        label="Template",
        help_text="Paste it as you would on the forum. To delete it, save it empty.",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 10, "class": "block", "spellcheck": "false", "autocapitalize": "none"}),
    )
    flavour = forms.ChoiceField(label="Forum", choices=Flavour.choices)
    character = forms.CharField(
        label="Only for this character", help_text="Leave it empty to use it for all of yours.", required=False
    )
    longest = forms.IntegerField(
        label="Longest post that the forum takes",
        help_text="In characters. Leave it empty if you do not know.",
        required=False,
        min_value=1,
    )


class SpeechColourForm(forms.Form):
    name = forms.CharField(label="Character’s name", required=False, widget=forms.TextInput({"required": True}))
    colour = forms.CharField(label="Colour", required=False, widget=forms.ColorInput)
