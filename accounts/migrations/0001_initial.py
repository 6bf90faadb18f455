"""Profiles, API tokens and the first moderator's link."""

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="FirstModeratorLink",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
            ],
        ),
        migrations.CreateModel(
            name="Profile",
            fields=[
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="profile",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("time_zone", models.CharField(default="UTC", max_length=64)),
                (
                    "flavour",
                    models.CharField(
                        choices=[
                            ("plain", "Plain BBCode"),
                            ("command", "The Command System's forum"),
                            ("xenforo", "XenForo"),
                            ("smf", "SMF"),
                            ("phpbb", "phpBB"),
                            ("gamersplane", "Gamers' Plane"),
                            ("markdown", "Markdown, for Discord"),
                        ],
                        default="plain",
                        max_length=16,
                    ),
                ),
                (
                    "markup",
                    models.CharField(
                        choices=[("markdown", "Markdown"), ("bbcode", "BBCode")], default="markdown", max_length=16
                    ),
                ),
                ("email_notices", models.BooleanField(default=True)),
                ("away", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Token",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=100)),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="tokens", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
    ]
