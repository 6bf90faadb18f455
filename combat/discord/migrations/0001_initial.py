"""Take over the table of relays from `combat.automation.notices`, whose migration has renamed it."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("notifying", "0002_move_relay_to_discord")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="Relay",
                    fields=[
                        (
                            "webhook_ptr",
                            models.OneToOneField(
                                auto_created=True,
                                on_delete=django.db.models.deletion.CASCADE,
                                parent_link=True,
                                primary_key=True,
                                serialize=False,
                                to="notices.webhook",
                            ),
                        ),
                        ("seq", models.BigIntegerField()),
                        ("held", models.JSONField(default=list)),
                        ("told", models.JSONField(default=list)),
                        (
                            "encounter",
                            models.OneToOneField(
                                on_delete=django.db.models.deletion.CASCADE, related_name="relay", to="combat.encounter"
                            ),
                        ),
                    ],
                    bases=("notices.webhook",),
                ),
            ]
        ),
    ]
