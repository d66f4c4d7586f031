"""Whether a program that was written against one surface works with another."""


def breaks(old, new):
    """A line for each change that could break such a program."""
    found = []
    for name, was in old.items():
        if name not in new:
            found.append(f"{name} is gone")
        elif not _still_fits(was, new[name]):
            found.append(f"{name} was `{was}`, and is `{new[name]}`")
    for name in sorted(new.keys() - old.keys()):
        if new[name].startswith("required ") and name.partition(" -")[0] in old:
            found.append(f"{name} is new, and required")
    return found


def _still_fits(was, now):
    """An empty description promises only the name, and one with no brackets promises nothing about parameters."""
    if was in ("", now, f"required {now}"):
        return True
    (old_kind, _, old_parameters), (new_kind, _, new_parameters) = was.partition("("), now.partition("(")
    if old_kind != new_kind:
        return False
    return not old_parameters or (
        bool(new_parameters) and _Parameters(new_parameters).accept(_Parameters(old_parameters))
    )


class _Parameters:
    def __init__(self, text):
        self.positional, self.by_keyword, self.required = [], set(), set()
        self.more_positional = self.more_keywords = keyword_only = False
        for parameter in filter(None, text.removesuffix(")").split(", ")):
            name = parameter.removesuffix("=...")
            if name == "/":
                self.by_keyword.clear()
            elif name.startswith("**"):
                self.more_keywords = True
            elif name.startswith("*"):
                keyword_only, self.more_positional = True, name != "*"
            else:
                self.by_keyword.add(name)
                if not keyword_only:
                    self.positional.append(name)
                if name == parameter:
                    self.required.add(name)

    def accept(self, old):
        """Whether every call that fitted the old parameters means the same with these."""
        return (
            self.positional[: len(old.positional)] == old.positional
            and self.by_keyword >= old.by_keyword
            and self.required <= old.required
            and self.more_keywords >= old.more_keywords
            and (not old.more_positional or (self.more_positional and self.positional == old.positional))
        )
