"""The engine's folders are layers, and each imports only those below it."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import nimfasele

ROOT = Path(nimfasele.__file__).parent
LAYERS = "errors text runtime language formats checks files config findings incremental document checker cli".split()
FILES = {
    ".".join(file.relative_to(ROOT.parent).with_suffix("").parts).removesuffix(".__init__"): file
    for file in ROOT.rglob("*.py")
    if file != ROOT / "__init__.py"
}


def imports(module):
    """Those inside functions and under TYPE_CHECKING too."""
    for node in ast.walk(ast.parse(FILES[module].read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            names = (f"{node.module}.{each.name}" for each in node.names)
            yield from (name if name in FILES else node.module for name in names)


def layer(module):
    return LAYERS.index(module.split(".")[1])


def test_no_module_imports_a_higher_layer():
    pairs = [(module, other) for module in FILES for other in imports(module)]
    assert [
        pair for pair in pairs if pair[1] == "nimfasele" or (pair[1] in FILES and layer(pair[1]) > layer(pair[0]))
    ] == []


def test_there_is_no_import_circle():
    assert len(list(TopologicalSorter({each: FILES.keys() & imports(each) for each in FILES}).static_order())) == len(
        FILES
    )


def test_the_engine_needs_neither_the_server_nor_the_training_libraries():
    used = {other.partition(".")[0] for module in FILES for other in imports(module)}
    assert not used & {"lsprotocol", "pygls", "torch", "lightgbm", "nimfasele_ls", "nimfasele_training"}
