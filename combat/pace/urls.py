"""Routes for standing orders, plans, deadlines and batches."""

from django.urls import include, path

from combat.pace import api
from combat.pace.pages import batch, deadline, orders, plan

pages = [
    path("who/<slug:combatant>/orders/", orders.give_orders, name="orders"),
    path("who/<slug:combatant>/plan/", plan.plan_turn, name="plan"),
    path("deadline/", deadline.keep_deadline, name="deadline"),
    path("batch/", batch.play_side, name="batch"),
]

routes = [
    path("combatants/<slug:combatant>/orders/", api.keep_orders),
    path("combatants/<slug:combatant>/plan/", api.keep_plan),
    path("combatants/<slug:combatant>/plan/options/", api.look_ahead),
    path("deadline/", api.keep_deadline),
    path("deadline/restart/", api.restart_clock),
    path("batch/", api.keep_batch),
]

urlpatterns = [
    path("e/<slug:encounter_id>/", include(pages)),
    path("api/encounters/<slug:encounter_id>/", include(routes)),
]
