"""Settings, routes and the operator's commands. Nothing imports this package."""
