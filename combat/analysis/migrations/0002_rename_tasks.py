"""A queued task names its function, and these have moved."""

from typing import Any

from django.db import migrations

PATHS = {
    "combat.insight.digesting.catch_up": "combat.analysis.stored_digests.catch_up",
    "combat.insight.tasks.rehearse": "combat.analysis.tasks.rehearse",
}


def rename_tasks(apps: Any, schema_editor: Any) -> None:
    for old, new in PATHS.items():
        apps.get_model("django_tasks_database", "DBTaskResult").objects.filter(task_path=old).update(task_path=new)


class Migration(migrations.Migration):
    dependencies = [("insight", "0001_initial"), ("django_tasks_database", "0001_initial")]
    operations = [migrations.RunPython(rename_tasks)]
