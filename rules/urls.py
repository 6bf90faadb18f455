"""Routes for the rules reference: its pages, under `rules/`, and its API, under `api/rules/`."""

from django.urls import path

from rules import views

urlpatterns = [
    path("", views.show_games, name="rules"),
    path("compare/", views.show_comparison, name="compare_editions"),
    path("<str:ruleset>/", views.show_contents, name="ruleset"),
    path("<str:ruleset>/rulings/", views.show_rulings, name="rulings"),
    path("<str:ruleset>/<path:topic>/", views.show_topic, name="rule"),
]

api_patterns = [
    path("", views.list_rulesets),
    path("search/", views.search_rules),
    path("<str:ruleset>/", views.read_manual),
    path("<str:ruleset>/compare/<str:other>/", views.read_comparison),
    path("<str:ruleset>/<str:topic>/", views.read_topic),
]
