"""Downloading one's data, and deleting one's account."""

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_safe

from accounts.current_user import caller
from community import account_deletion, data_export
from community.forms import DeleteAccountForm
from core.refusals import form_for, render_form, show_refusal
from rules.parsing import parse


@require_safe
@login_required
def download_data(request: HttpRequest) -> StreamingHttpResponse:
    return data_export.download_data(caller(request))


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def delete_account(request: HttpRequest) -> HttpResponse:
    user = caller(request)
    form = form_for(request, DeleteAccountForm)
    if form.is_valid():
        with show_refusal(request, form):
            account_deletion.delete_account(user, parse(form.cleaned_data, account_deletion.Farewell))
            logout(request)
            messages.success(request, "Your account is deleted.")
            return redirect("home")
    alone = account_deletion.run_alone(user).only("title").order_by("archived", "title")[:50]
    return render_form(request, "community/delete_account.html", form, {"alone": alone})
