from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("notices", "0007_remember_a_pings_notice"),
    ]

    operations = [
        migrations.AddField(
            model_name="choices",
            name="alert_resets",
            field=models.PositiveIntegerField(default=0),
        ),
    ]
