"""The forms of an encounter's pages. They read what was sent, and the services judge it, as they do for the API."""

from django import forms


class NewEncounterForm(forms.Form):
    """The game adds its own settings."""

    title = forms.CharField(
        required=False, strip=False, widget=forms.TextInput(attrs={"id": "title", "required": True})
    )
    public = forms.BooleanField(required=False)


class JoinForm(forms.Form):
    book = forms.CharField(required=False)


class EnemiesForm(forms.Form):
    enemy = forms.CharField(required=False)
    count = forms.CharField(required=False, label="How many")
    side = forms.CharField(required=False)
    hidden = forms.BooleanField(required=False)


class CombatantForm(forms.Form):
    do = forms.CharField(required=False)
    user = forms.CharField(required=False)


class NotesForm(forms.Form):
    notes = forms.CharField(required=False, strip=False)
    base = forms.CharField(required=False)


class UndoForm(forms.Form):
    """A step that can be aimed again adds its own targets."""

    do = forms.CharField(required=False)
    seq = forms.CharField(required=False)
    text = forms.CharField(required=False, strip=False, label="What went wrong?")
