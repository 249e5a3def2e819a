"""What a trainer reports as it goes."""


class Progress:
    """Ignores everything. The command line's subclass prints."""

    def found(self, path: str, format: str) -> None:
        """A file's format was recognised."""

    def read(self, size: int) -> None:
        """So many more bytes of the corpus have been read."""

    def epoch(self, what: str, number: int, total: int, score: float | None) -> None:
        """A pass for `words` or `tags` has ended, with this score on the dev file."""

    def step(self, what: str, number: int, log_likelihood: float, score: float | None) -> None:
        """The model after so many Baum-Welch steps has been measured."""
