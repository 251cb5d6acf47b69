"""The stored stories in a web browser, on this computer only. Its routes are internal."""
