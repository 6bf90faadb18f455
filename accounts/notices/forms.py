"""The form that connects a Discord channel."""

from typing import Any

from django import forms


class DiscreetInput(forms.TextInput):
    """Draws what was typed again only if it is a number. Anything else may be a secret address, in either box."""

    def format_value(self, value: Any) -> str | None:
        return value if value and value.strip().isdecimal() else None


class WebhookForm(forms.Form):
    """`webhooks.connect` checks both fields."""

    address = forms.CharField(
        label="Webhook address",
        help_text="In Discord: Edit Channel, Integrations, Webhooks, New Webhook, Copy Webhook URL. "
        "It is a secret, so it is never shown again.",
        required=False,
        widget=DiscreetInput({"inputmode": "url", "required": True, "autocomplete": "off", "spellcheck": "false"}),
    )
    thread_id = forms.CharField(
        label="Thread ID (optional)",
        help_text="To write in one thread. A forum channel needs this. It is the last number in the thread's link.",
        required=False,
        widget=DiscreetInput({"inputmode": "numeric", "autocomplete": "off"}),
    )
