import ast
import re

from samples import ROOT

from kg.read.databases.tables import known_tables
from kg.read.formats import FORMATS

PAGE = (ROOT / "docs/inputs.md").read_text(encoding="utf-8")
REPORTERS = {"warn", "reject", "fail", "Refusal", "UnknownFormat", "RecordWarning", "Problem"}


def words(nodes):
    texts = (node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str))
    return {text for text in texts if re.fullmatch(r"[a-z]+(-[a-z]+)*", text)}


def codes_in(tree):
    """A code is an argument of a call that reports, a constant, or paired with its message to be reported later."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] in REPORTERS:
            yield from words(node.args) - {"error", "warning"}
        elif isinstance(node, ast.Assign) and ast.unparse(node.targets[0]).isupper():
            yield from (word for word in words([node.value]) if "-" in word)
        elif (
            isinstance(node, ast.Tuple) and len(node.elts) == 2 and re.match(r"f?['\"]\w+ ", ast.unparse(node.elts[1]))
        ):
            yield from (word for word in words(node.elts[:1]) if "-" in word)


def test_the_page_lists_exactly_the_codes_in_the_source():
    # `kg report` reports no problems, but pairs its tables' names with their captions in the same way.
    paths = set((ROOT / "kg").rglob("*.py")) - set((ROOT / "kg/report").rglob("*.py"))
    in_source = {code for path in paths for code in codes_in(ast.parse(path.read_bytes()))}
    assert set(re.findall(r"^\| `(.+?)` \|", PAGE.partition("## Problem codes")[2], re.M)) == in_source


def test_the_page_lists_every_format():
    names = {*FORMATS, *(known.table.format for known in known_tables())} - {"table"}
    assert [name for name in names if f"| `{name}` |" not in PAGE] == []
