from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_rename_backend_in_sessions")]

    operations = [
        migrations.AddField("profile", "storage_megabytes", models.PositiveIntegerField(blank=True, null=True)),
    ]
