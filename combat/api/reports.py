"""Reporting prose, and judging reports."""

from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from combat.access import seat_at
from combat.services import reports
from core.api import documented
from rules.parsing import parse


@documented("POST", "Report prose to the moderators", request=reports.Complaint, status=204)
@api_view(["POST"])
def report_prose(request: Request, encounter_id: str, seq: int) -> Response:
    reports.report_prose(seat_at(request.user, encounter_id), seq, parse(request.data, reports.Complaint))
    return Response(status=204)


@documented("GET", "List reported prose, as a moderator", response=reports.SeenReports)
@api_view(["GET"])
def list_reports(request: Request) -> Response:
    return Response(reports.list_reports(request.user))


@documented("POST", "Remove reported prose, or let it stand", request=reports.Verdict, status=204)
@api_view(["POST"])
def judge_report(request: Request, report_id: int) -> Response:
    reports.judge_report(request.user, report_id, parse(request.data, reports.Verdict))
    return Response(status=204)
