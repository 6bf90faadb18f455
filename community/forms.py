"""The form that deletes an account."""

from django import forms


class DeleteAccountForm(forms.Form):
    """`account_deletion.delete_account` checks the name."""

    name = forms.CharField(
        label="Type your name to confirm",
        required=False,
        widget=forms.TextInput(
            {"required": True, "autocapitalize": "none", "autocomplete": "off", "spellcheck": "false"}
        ),
    )
