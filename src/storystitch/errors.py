"""What can go wrong. Every message says what to do next."""


class StorystitchError(Exception):
    """The root of every error that storystitch raises on purpose."""


class InputError(StorystitchError):
    """A file, an option or a reference cannot be used as given."""


class OutputError(StorystitchError):
    """A result could not be written."""


class SetupError(StorystitchError):
    """A model, a download or an optional package is missing or damaged."""


class DatabaseError(StorystitchError):
    """Neo4j could not be started or reached, or it refused a request."""


class CorrectionError(StorystitchError):
    """A correction cannot hold together with the tellings' order or an earlier correction."""
