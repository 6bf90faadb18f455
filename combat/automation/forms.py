"""The form that sets a deadline."""

from typing import Any

from django import forms

from combat.automation import deadlines
from combat.ledger import Deadline
from rules.parsing import parse

USUAL = deadlines.Terms(hours=48)
NUMBER_BOX = forms.TextInput({"inputmode": "numeric", "autocomplete": "off"})


class DeadlineForm(forms.Form):
    """Numbers and the date are text here. `parse` reads them as it does for the API, so “1,5” is a number."""

    hours = forms.CharField(label="Hours for a turn", required=False, widget=NUMBER_BOX)
    reminder = forms.CharField(
        label="Remind this many hours before",
        help_text="Leave it empty to remind when a quarter of the time is left.",
        required=False,
        widget=NUMBER_BOX,
    )
    skip = forms.MultipleChoiceField(
        label="The timer skips",
        choices=[(day, day.title()) for day in deadlines.DAYS],
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    times_gm = forms.BooleanField(
        label="Time the GM's combatants too",
        help_text="With no orders, they pass.",
        required=False,
        widget=forms.CheckboxInput({"value": "true"}),
    )
    paused_until = forms.CharField(
        label="Pause until",
        help_text="The timer starts afresh as that day begins. Clear it to end a pause.",
        required=False,
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
    )

    @staticmethod
    def initial_for(deadline: Deadline | None) -> dict[str, Any]:
        terms = deadlines.terms_of(deadline) if deadline else USUAL
        reminder = deadlines.given_reminder(deadline) if deadline else None
        return {
            "hours": f"{terms.hours:g}",
            "reminder": f"{reminder:g}" if reminder else "",
            "skip": terms.skip,
            "times_gm": terms.times_gm,
            "paused_until": terms.paused_until,
        }

    def terms(self) -> deadlines.Terms:
        given = {name: value for name, value in self.cleaned_data.items() if value}
        terms: deadlines.Terms = parse({"hours": 0, **given}, deadlines.Terms)
        return terms
