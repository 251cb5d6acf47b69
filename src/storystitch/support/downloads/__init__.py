"""First-use downloads: verified, and moved into place only when whole."""
