"""Errors in data. Each message gives the cause and, where there is one, the remedy."""


class SegmenterError(ValueError):
    """Bad data of any kind."""


class InputError(SegmenterError):
    """A text, corpus or word list that cannot be read."""


class ModelError(SegmenterError):
    """A model that cannot be loaded, or cannot do what was asked."""


def damaged(reason: str) -> ModelError:
    return ModelError(f"the model is damaged ({reason}); copy or train it again")
