from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_storage_budget"),
    ]

    operations = [
        migrations.AddField(
            model_name="profile",
            name="speech_colours",
            field=models.TextField(blank=True),
        ),
    ]
