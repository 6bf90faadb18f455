"""Routes for standing orders, plans, deadlines and batches."""

from django.urls import include, path

from combat.automation import api
from combat.automation.views import batch, deadline, orders, plan

pages = [
    path("who/<slug:combatant>/orders/", orders.give_orders, name="orders"),
    path("who/<slug:combatant>/plan/", plan.plan_turn, name="plan"),
    path("deadline/", deadline.deadline_detail, name="deadline"),
    path("batch/", batch.play_side, name="batch"),
]

routes = [
    path("combatants/<slug:combatant>/orders/", api.orders_detail),
    path("combatants/<slug:combatant>/plan/", api.plan_detail),
    path("combatants/<slug:combatant>/plan/options/", api.look_ahead),
    path("deadline/", api.deadline_detail),
    path("deadline/restart/", api.restart_clock),
    path("batch/", api.batch_detail),
]

urlpatterns = [
    path("e/<slug:encounter_id>/", include(pages)),
    path("api/encounters/<slug:encounter_id>/", include(routes)),
]
