"""A session names the backend that signed it in, and Django ignores one whose backend is not in the settings."""

from typing import Any

from django.core import signing
from django.db import migrations

OLD, NEW = "config.accounts.backend.AccountBackend", "accounts.backend.AccountBackend"
SALT = "django.contrib.sessions.SessionStore"


def rename_backend(apps: Any, schema_editor: Any) -> None:
    sessions = apps.get_model("sessions", "Session").objects
    for key, text in list(sessions.values_list("session_key", "session_data")):
        try:
            data = signing.loads(text, salt=SALT)
        except signing.BadSignature:
            continue  # a change of key has signed it out, and signing it again would undo that
        if data.get("_auth_user_backend") == OLD:
            data["_auth_user_backend"] = NEW
            sessions.filter(session_key=key).update(session_data=signing.dumps(data, salt=SALT, compress=True))


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial"), ("sessions", "0001_initial")]
    operations = [migrations.RunPython(rename_backend)]
