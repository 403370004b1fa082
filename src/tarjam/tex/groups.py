"""Whether the braces and environments of a stretch of TeX are paired."""

import re

COMMENT = r"(?<!\\)%"
_GROUP = re.compile(r"\\(begin|end)\s*\{([^{}]*)\}|\\.|%[^\n]*|([{}])")


def open_groups(text: str) -> tuple[list[str], list[str]]:
    """Return the ends and the starts that have no partner."""
    unpaired: list[str] = []
    for match in _GROUP.finditer(text):
        partner = "{" if match[3] == "}" else match[1] == "end" and rf"\begin{{{match[2]}}}"
        if unpaired[-1:] == [partner]:
            unpaired.pop()
        elif match[1] or match[3]:
            unpaired.append(match[3] or rf"\{match[1]}{{{match[2]}}}")
    ends = [group for group in unpaired if group.startswith(("}", r"\end"))]
    return ends, [group for group in unpaired if group not in ends]
