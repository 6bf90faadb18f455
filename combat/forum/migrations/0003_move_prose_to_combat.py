"""Rename the tables of earlier prose and reports, which `combat` then takes over with their rows."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("bridge", "0002_redraw_swollen_prose")]

    operations = [
        migrations.AlterModelTable("EarlierProse", "combat_earlierprose"),
        migrations.AlterModelTable("Report", "combat_report"),
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.DeleteModel("EarlierProse"), migrations.DeleteModel("Report")]
        ),
    ]
