"""The REST API for encounters. It calls the same services as the pages."""
