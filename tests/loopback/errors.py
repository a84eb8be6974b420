"""The ways in which the loopback Discord says no."""


class Refused(Exception):
    """A test asked a member to do something that Discord's own app would not send."""


class NoAnswer(AssertionError):
    """The member would have seen "The application did not respond", or an endless "thinking"."""


class ApiError(Exception):
    """An error answer to a REST request, with Discord's JSON error code."""

    def __init__(self, status, code, message):
        super().__init__(message)
        self.status, self.code = status, code


class Violation(ApiError):
    """An error that a correct bot never gets, whatever happens in its servers."""

    def __init__(self, message, status=400, code=50035):
        super().__init__(status, code, message)


class RateLimited(ApiError):
    def __init__(self, retry_after, everywhere=False):
        super().__init__(429, 0, "You are being rate limited.")
        self.retry_after, self.everywhere = retry_after, everywhere
