"""A database keeps the room that packing has freed, until it is told to write its rows afresh."""

import sys
from typing import Any

from django.db import migrations

STATEMENTS = {
    "sqlite": ["VACUUM", "PRAGMA wal_checkpoint(TRUNCATE)"],
    "postgresql": ["VACUUM (FULL, ANALYZE) combat_step, combat_post"],
}


def give_back_disk(apps: Any, schema_editor: Any) -> None:
    if apps.get_model("combat", "Step").objects.exists():
        sys.stderr.write("Giving the freed room back to the disk.\n")
        with schema_editor.connection.cursor() as cursor:
            for statement in STATEMENTS[schema_editor.connection.vendor]:
                cursor.execute(statement)


class Migration(migrations.Migration):
    atomic = False
    dependencies = [("combat", "0008_drop_unpacked_steps")]
    operations = [migrations.RunPython(give_back_disk)]
