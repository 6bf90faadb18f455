"""The ground the site stands on: settings, accounts, the API plumbing and the operator commands."""
