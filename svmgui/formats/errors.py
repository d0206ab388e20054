"""Why a file could not be read or written."""


class FormatError(ValueError):
    """Its text is one plain sentence for the user."""


class Ambiguous(FormatError):
    """The file reads in more than one way; setting the ReadOptions field `option` settles it."""

    def __init__(self, sentence: str, option: str, choices: tuple[tuple[str, object], ...]) -> None:
        super().__init__(sentence)
        self.option = option
        self.choices = choices
        """Pairs of a button's text and the option's value."""
