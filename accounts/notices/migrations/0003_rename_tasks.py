"""A queued task names its function, and these have moved."""

from typing import Any

from django.db import migrations

PATHS = {
    "config.notices.mail.mail_notices": "accounts.notices.mail.mail_notices",
    "config.notices.outbox.deliver": "accounts.notices.outbox.deliver",
}


def rename_tasks(apps: Any, schema_editor: Any) -> None:
    for old, new in PATHS.items():
        apps.get_model("django_tasks_database", "DBTaskResult").objects.filter(task_path=old).update(task_path=new)


class Migration(migrations.Migration):
    dependencies = [("notices", "0002_remember_quotations"), ("django_tasks_database", "0001_initial")]
    operations = [migrations.RunPython(rename_tasks)]
