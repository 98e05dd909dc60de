"""A live Kratos model that the service steps, reads and changes, one request at a time."""
