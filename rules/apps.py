"""The rules as a Django app, which only its reference pages need."""

from django.apps import AppConfig


class RulesConfig(AppConfig):
    name = "rules"
