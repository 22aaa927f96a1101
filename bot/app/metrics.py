"""What the bot reports about itself. Nobody listens unless the monitor port is on."""


class Metrics:
    def answered(self, seconds: float) -> None: ...

    def failed(self, error: BaseException) -> None: ...
