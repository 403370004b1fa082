"""Working out what an author's macro does, by reading its body as if it were the document."""

import re
from contextlib import suppress
from functools import lru_cache

from tarjam.core.errors import InputError
from tarjam.documents.latex.edges import of_macro, role_of_opening
from tarjam.documents.latex.flow import Flow
from tarjam.documents.latex.nodes import Node, Prose, Setting
from tarjam.documents.latex.reading import Meaning, Mode, Probe, Scope
from tarjam.segment import Kind
from tarjam.tex.macros import Definition
from tarjam.tex.table import (
    Content,
    Parameter,
    Role,
    Signature,
    commands,
    environments,
    parse_signature,
)

_INTERNAL = re.compile(r"\\[A-Za-z]*@|\\(?:csname|expandafter|futurelet|afterassignment)\b")
_HEADING = re.compile(r"[A-Z][A-Za-z]{2,}(?: [A-Za-z]+)?[.:]?")
_PLAINLY_PROSE = re.compile(
    r"[A-Z][a-z]{2,}[.:]?|[A-Za-z ,.:;’-]{0,200}[a-z]{2} [A-Za-z ,.:;’-]{1,200}"
)
_UNKNOWN_ENVIRONMENT = Meaning(parse_signature("block [guess] {guess}? {guess}? {guess}? [guess]"))
_UNKNOWN = Meaning(Signature(Role.WORD))
# A conference style often spells out the headings of these.
HEADED = ("abstract", "keywords", "keyword", "proof", "acknowledgments", "ack", r"\keywords")
# When a parameter is used in several ways, the first of these that applies is what it holds.
_CAUTION = (Content.CODE, Content.KEEP, Content.MATH, Content.NAME, Content.TEXT, Content.GUESS)
_AS_KEYS = {Content.FILE, Content.SHARED, Content.COLUMNS, Content.QUANTITY, Content.BOX}
_ROLE_OF_KIND = {
    Kind.DISPLAY: Role.DISPLAY,
    Kind.REFERENCE: Role.REFERENCE,
    Kind.LITERAL: Role.WORD,
    Kind.OPEN: Role.WORD,
    Kind.TERM: Role.FORMULA,
    Kind.STATEMENT: Role.FORMULA,
}


def of_command(flow: Flow, definition: Definition) -> Meaning:
    reading = flow.reading
    if definition not in reading.meanings:
        known = commands().get(definition.macro.name)
        # A macro that calls itself finds this meanwhile.
        reading.meanings[definition] = Meaning(known) if known else _UNKNOWN
        meaning = _infer(flow, definition)
        if not (known and is_internal(definition)):
            reading.meanings[definition] = meaning
    return reading.meanings[definition]


def of_environment(flow: Flow, name: str) -> Meaning:
    reading = flow.reading
    if signature := reading.declared.get(name) or reading.inferred.get(name):
        return Meaning(signature)
    known = environments().get(name) or environments().get(name.removesuffix("*"))
    definition = reading.definitions.get(name)
    if definition is None and not known:
        definition = reading.resolve("\\" + name)[1]
    if definition is None:
        return Meaning(known) if known else _UNKNOWN_ENVIRONMENT
    if definition not in reading.meanings:
        reading.meanings[definition] = Meaning(known) if known else _UNKNOWN_ENVIRONMENT
        meaning = _infer(flow, definition)
        if not (known and (is_internal(definition) or known.role is Role.KEEP)):
            reading.meanings[definition] = meaning
    return _as_environment(flow, definition, reading.meanings[definition], known)


def _as_environment(
    flow: Flow, definition: Definition, meaning: Meaning, known: Signature | None
) -> Meaning:
    if known is meaning.signature:
        return meaning
    role = Role.CODE if meaning.signature.role is Role.CODE else Role.BLOCK
    if meaning.edges.verbatim:
        role = Role.VERBATIM
    elif len(definition.bodies) == 1 and not definition.macro.name.startswith("\\"):
        role = role if r"\BODY" in definition.macro.body else Role.VERBATIM
    for opened in meaning.edges.opens:
        if (inner := role_of_opening(flow.reading, opened)) is not Role.BLOCK:
            role = inner
            break
    return meaning._replace(signature=Signature(role, meaning.signature.parameters))


def is_internal(definition: Definition) -> bool:
    """Whether it is a package's programming, not something that the author made up."""
    name, source = definition.macro.name, definition.source
    is_standard = name in commands() or name in environments()
    in_package = source.is_library or (source.is_package and is_standard)
    return in_package or _has_internals(definition.macro.body)


@lru_cache(maxsize=1024)
def _has_internals(body: str) -> bool:
    return bool(_INTERNAL.search(body))


def _probe(flow: Flow, definition: Definition, as_formula: bool) -> Probe:
    probe = Probe()
    scope = Scope(Mode.TEXT, Setting.NAME, probe=probe)
    for index, body in enumerate(definition.bodies):
        inner = flow.inner(body.start, body.stop, scope, definition.source)
        inner.is_body = index == 0
        try:
            if as_formula:
                inner.read_maths(body.start, body.stop)
            else:
                inner.read()
        except InputError as error:
            if type(error) is not InputError:
                raise
    if definition.source.is_library and definition.macro.name not in HEADED:
        probe.nodes = []
    elif definition.source.is_library:
        probe.nodes = [node for node in probe.nodes if _is_plainly_prose(node, _HEADING)]
    elif is_internal(definition):
        probe.nodes = [node for node in probe.nodes if _is_plainly_prose(node, _PLAINLY_PROSE)]
    flow.reading.probes.append((definition, probe, as_formula))
    return probe


def _is_plainly_prose(node: Node, pattern: re.Pattern[str]) -> bool:
    """Among TeX's own programming, stray words are more often keywords than prose."""
    if not isinstance(node, Prose) or len(node.segment) > 1:
        return False
    return bool(pattern.fullmatch(str(node.segment[0])))


def _parameters(definition: Definition, probe: Probe) -> tuple[Parameter, ...]:
    parameters = []
    for number, parameter in enumerate(definition.parameters, 1):
        seen = probe.contents.get(number, set())
        if seen & _AS_KEYS or parameter.content is not Content.GUESS:
            seen = {Content.KEEP, parameter.content} - {Content.GUESS}
        content = next((content for content in _CAUTION if content in seen), Content.KEEP)
        if content is Content.CODE and parameter.content is Content.GUESS:
            content = Content.KEEP  # by then TeX has read it as an ordinary argument
        if definition.source.is_library and Content.TEXT in seen:
            # Its programming is too deep to follow, so the argument must speak for itself.
            content = Content.GUESS
        if content is Content.KEEP and Content.TEXT in seen:
            content = Content.SHARED
        parameters.append(parameter._replace(content=content))
    if definition.macro.delimiters and (prefix := definition.macro.delimiters[0]):
        parameters.insert(0, Parameter("*", Content.KEEP, prefix))
    return tuple(parameters)


def _infer(flow: Flow, definition: Definition) -> Meaning:
    found = of_macro(flow.reading, definition)
    if not definition.bodies:
        parameters = tuple(p._replace(content=Content.MATH) for p in definition.parameters)
        return Meaning(Signature(Role.FORMULA, parameters))
    if found.verbatim:
        keys = tuple(p._replace(content=Content.KEEP) for p in definition.parameters)
        return Meaning(Signature(Role.BLOCK, keys), found)
    probe = _probe(flow, definition, as_formula=False)
    parameters = _parameters(definition, probe)
    if definition.default and parameters[0].content is Content.TEXT:
        scope = Scope(Mode.TEXT, Setting.NAME, probe=probe)
        default = definition.default
        with suppress(InputError):
            flow.inner(default.start, default.stop, scope, definition.source).read()
    role = _role(probe, parameters)
    if probe.pending:
        parameters += probe.pending.parameters
        role = probe.pending.role if role is not Role.BLOCK else role
    return Meaning(Signature(role, parameters), found, probe.reads_files)


def _role(probe: Probe, parameters: tuple[Parameter, ...]) -> Role:
    if Role.BLOCK in probe.roles:
        return Role.BLOCK
    holds_text = any(p.content in (Content.TEXT, Content.GUESS) for p in parameters)
    if holds_text and probe.flowing:
        return Role.SPAN
    for kind, role in _ROLE_OF_KIND.items():
        if kind in probe.kinds:
            return role
    if probe.flowing or (probe.nodes and probe.roles):
        return Role.WORD
    return next((role for role in (Role.CODE, Role.SWITCH) if role in probe.roles), Role.SILENT)


def parameters_in_formula(flow: Flow, definition: Definition) -> tuple[Parameter, ...]:
    known = flow.reading.in_formulae
    if definition not in known:
        known[definition] = ()
        known[definition] = _parameters(definition, _probe(flow, definition, as_formula=True))
        if not definition.bodies:
            known[definition] = ()
    return known[definition]
