"""Rename the table of relays, which `combat.discord` then takes over with its rows."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("notifying", "0001_initial")]

    operations = [
        migrations.AlterModelTable("Relay", "combat_discord_relay"),
        migrations.SeparateDatabaseAndState(state_operations=[migrations.DeleteModel("Relay")]),
    ]
