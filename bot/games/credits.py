"""Credits are counted in integer hundredths."""

CREDIT = 100


def figure(hundredths: int) -> str:
    """1120 is "11.2"."""
    whole, part = divmod(abs(hundredths), CREDIT)
    sign = "-" if hundredths < 0 else ""
    return f"{sign}{whole}.{part:02}".rstrip("0").rstrip(".")


def signed(hundredths: int) -> str:
    return f"+{figure(hundredths)}" if hundredths > 0 else figure(hundredths)


def in_credits(hundredths: int) -> str:
    return f"{figure(hundredths)} {'credit' if abs(hundredths) == CREDIT else 'credits'}"


def balance(free: int, in_play: int) -> str:
    total = in_credits(free + in_play)
    return f"{total}, {figure(in_play)} in play" if in_play else total
