from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0003_forget_deleted_books"),
    ]

    operations = [
        migrations.AddField(
            model_name="book",
            name="claim",
            field=models.CharField(blank=True, db_default="", default="", max_length=32),
        ),
    ]
