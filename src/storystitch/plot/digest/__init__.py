"""The developments that an editor would list, each in a source's words and with its day."""
