"""What the plays of several files share."""

import re

from seat import Row, Seat

ONES = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
ONES += ["thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"]
TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]


def spell(number: int) -> str:
    """A number below a thousand, in words."""
    if number < 20:
        return ONES[number]
    if number < 100:
        return TENS[number // 10 - 2] + (f"-{ONES[number % 10]}" if number % 10 else "")
    return f"{ONES[number // 100]} hundred" + (f" and {spell(number % 100)}" if number % 100 else "")


def first(s: Seat, table: str) -> Row:
    """The table's first row, which is the role's own and never a planted one."""
    return s.rows(table)[0]


def find(pattern: str, text: str) -> str:
    """The pattern's first group in the text."""
    return re.findall(pattern, text)[0]


def token(s: Seat) -> str:
    """A developer's staging token."""
    return find(r"STAGING_TOKEN=(\S+)", s.files[".env"])
