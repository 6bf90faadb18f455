from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0003_forget_deleted_books"),
    ]

    operations = [
        migrations.AddField(
            model_name="enemy",
            name="loose_ends",
            field=models.TextField(default="[]"),
        ),
    ]
