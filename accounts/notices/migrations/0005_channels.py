"""Notices gain a kind and more channels than email, whose queued task becomes the one that serves them all."""

from typing import Any

from django.conf import settings
from django.db import migrations, models

KINDS = {
    "turn": ["turn"],
    "reminder": ["reminder", "halt", "plan", "late"],
    "whisper": ["whisper"],
    "request": ["undo", "asked", "for_gm"],
    "newcomer": ["newcomer"],
    "character": ["sent-back"],
    "moderation": ["submitted"],
}


def sort_notices(apps: Any, schema_editor: Any) -> None:
    for kind, topics in KINDS.items():
        for topic in topics:
            apps.get_model("notices", "Notice").objects.filter(topic__startswith=f"{topic}/").update(kind=kind)
    tasks = apps.get_model("django_tasks_database", "DBTaskResult").objects
    mailings = tasks.filter(task_path="accounts.notices.mail.mail_notices")
    mailings.update(task_path="accounts.notices.dispatch.send_notices")


class Migration(migrations.Migration):
    dependencies = [
        ("notices", "0004_remember_where_quotations_went"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]
    operations = [
        migrations.RenameField("notice", "to_mail", "to_send"),
        migrations.AddField("notice", "kind", models.CharField(default="other", max_length=16)),
        migrations.AddField("notice", "headline", models.TextField(blank=True)),
        migrations.AddField("notice", "listed", models.BooleanField(default=True)),
        migrations.AddField("notice", "tried", models.JSONField(default=list)),
        migrations.CreateModel(
            "Choices",
            [
                (
                    "user",
                    models.OneToOneField(
                        settings.AUTH_USER_MODEL,
                        models.CASCADE,
                        primary_key=True,
                        related_name="notice_choices",
                        serialize=False,
                    ),
                ),
                ("muted", models.JSONField(default=list)),
                ("once", models.BooleanField(default=True)),
                ("quiet_start", models.TimeField(null=True)),
                ("quiet_end", models.TimeField(null=True)),
            ],
        ),
        migrations.RunPython(sort_notices),
    ]
