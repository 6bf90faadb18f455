from typing import Any

from django.db import migrations, models


def note_channels(apps: Any, schema_editor: Any) -> None:
    for webhook in apps.get_model("notices", "Webhook").objects.all():
        webhook.outbox.exclude(sent_as="").update(sent_by=webhook.number, thread=webhook.thread)


class Migration(migrations.Migration):
    dependencies = [("notices", "0003_rename_tasks")]

    operations = [
        migrations.AddField("message", "sent_by", models.CharField(blank=True, max_length=20)),
        migrations.AddField("message", "thread", models.CharField(blank=True, max_length=20)),
        migrations.RunPython(note_channels, migrations.RunPython.noop),
    ]
