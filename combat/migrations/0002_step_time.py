from typing import Any

from django.db import migrations, models
from django.db.models.functions import Greatest

import combat.models


def fill_times(apps: Any, schema_editor: Any) -> None:
    """Until now a step's `seq` was the clock's reading. The next sweep notes any that lie in the future."""
    apps.get_model("combat", "Step").objects.update(time=models.F("seq"))
    apps.get_model("combat", "Encounter").objects.update(time=Greatest("seq", "edited"))


class Migration(migrations.Migration):
    dependencies = [("combat", "0001_initial")]

    operations = [
        migrations.AddField("step", "time", models.BigIntegerField(default=combat.models.stamp)),
        migrations.AddField("encounter", "time", models.BigIntegerField(default=combat.models.stamp)),
        migrations.AlterField("encounter", "edited", models.BigIntegerField(default=combat.models.first_seq)),
        migrations.RunPython(fill_times, migrations.RunPython.noop),
    ]
