"""From a `Command` back to the line that would give it."""

from nightfray.rules.core.commands import Command
from nightfray.rules.core.edition import Edition, Verb
from nightfray.tui.language.grammar import FREE_TEXT, verbs_of
from nightfray.tui.language.tokens import quote


def unparse(command: Command, edition: Edition) -> str:
    verb = verbs_of(edition).get(command.verb)
    if verb is None:
        return command.verb
    options = dict(command.options)
    free = options.pop(FREE_TEXT.get(verb.name, ""), "")
    places = [place.removesuffix("?") for place in verb.places]
    words = [verb.name, *map(quote, command.who)]
    words += [quote(options.pop(place)) for place in places if place in options]
    resisted = [options.pop(f"vs-{place}") for place in places if f"vs-{place}" in options]
    words += [option_text(verb, name, value) for name, value in options.items()]
    if command.against:
        words += ["vs", *map(quote, command.against), *resisted]
    return " ".join(word for word in (*words, free, "force" if command.force else "") if word)


def option_text(verb: Verb, name: str, value: str) -> str:
    option = verb.option(name)
    if name == "count":
        return f"x{value}"
    if not value and (option is None or option.kind == "switch"):
        return name
    if option and option.bare:
        return value
    signed = option is not None and option.least < 0 and not value.startswith("-")
    return f"{name}={'+' if signed else ''}{quote(value)}"
