"""Checks the layout of `src/` against docs/architecture.md.

- A module imports only from those before it in the table of modules.
- No files import each other in a circle, within a folder or across folders.
- Each file opens with a comment on its job, and each type that other files can use has a comment.

Test modules are left out. A re-exported name counts as an import of the file that defines it.
"""

import graphlib
import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
USE = re.compile(r"^\s*(pub(?:\([^)]*\))? )?use ([^;]+);", re.MULTILINE)
PUBLIC_TYPE = re.compile(r"\s*pub(?:\([^)]*\))? (?:struct|enum|trait|type) (\w+)")
COMMENT_OR_STRING = re.compile(r"//[^\n]*|r#\".*?\"#|\br\"[^\"]*\"|'\\?\"'|\"(?:\\.|[^\"\\])*\"", re.DOTALL)

Name = tuple[str, ...]


def expand(tree: str, prefix: Name = ()) -> Iterator[Name]:
    """Turns `a::{b, c::{self, d}}` into its paths."""
    head, brace, rest = tree.strip().partition("{")
    path = prefix + tuple(part for part in head.split(" as ")[0].split("::") if part not in ("", "self"))
    if not brace:
        yield path
        return
    depth, start = 0, 0
    for at, letter in enumerate(rest):
        depth += (letter == "{") - (letter == "}")
        if (letter == "," and depth == 0) or depth < 0:
            if rest[start:at].strip():
                yield from expand(rest[start:at], path)
            start = at + 1


class Module:
    """One file: the names that its `use` lines bring in, and the paths that its code spells out."""

    def __init__(self, file: Path) -> None:
        self.file = file.relative_to(ROOT)
        self.name = tuple(part for part in self.file.with_suffix("").parts[1:] if part not in ("mod", "lib"))
        self.text = file.read_text().split("#[cfg(test)]\nmod tests {")[0]
        code = COMMENT_OR_STRING.sub("", self.text)
        uses = [(bool(public), path) for public, tree in USE.findall(code) for path in expand(tree)]
        self.imported = {path[-1]: path for _, path in uses}
        code = re.sub(r"pub\(in [^)]*\)", "", USE.sub("", code))
        words = set(re.findall(r"\w+", code))
        self.paths = [path for public, path in uses if not public or path[-1] in words]
        self.paths += [tuple(path.split("::")) for path in re.findall(r"(?<![\w:$])[a-z_0-9]+(?:::\w+)+", code)]


def defining(modules: dict[Name, Module], here: Name, path: Name) -> Name | None:
    """The module that defines what `path` names, or None if that is outside the crate."""
    for at, part in enumerate(path):
        if part in ("crate", "super"):
            here = here[:-1] if part == "super" else ()
        elif (*here, part) in modules:
            here = (*here, part)
        elif modules[here].imported.get(part, (part,))[0] != part:
            return defining(modules, here, modules[here].imported[part] + path[at + 1 :])
        else:
            return here if at > 0 else None
    return here


def uncommented(module: Module) -> Iterator[str]:
    if not module.text.startswith("//!"):
        yield f"{module.file}: open the file with a `//!` comment that says its job"
    has_comment = False
    for number, line in enumerate(module.text.splitlines(), 1):
        if (found := PUBLIC_TYPE.match(line)) and not has_comment:
            yield f"{module.file}:{number}: say in a `///` comment what {found[1]} is"
        has_comment = line.lstrip().startswith("///") or (has_comment and line.lstrip().startswith(("#[", "//")))


def problems() -> Iterator[str]:
    files = [file for file in sorted((ROOT / "src").rglob("*.rs")) if file.name not in ("tests.rs", "main.rs")]
    modules = {module.name: module for module in map(Module, files)}
    table = (ROOT / "docs/architecture.md").read_text().split("## Modules")[1].split("\n## ")[0]
    order = [name for row in re.findall(r"^\|([^|]*)\|", table, re.MULTILINE) for name in re.findall(r"`(\w+)`", row)]
    imports: dict[Path, set[Path]] = {}
    for name, module in modules.items():
        yield from uncommented(module)
        others = {defining(modules, name, path) for path in module.paths}
        used = [other for other in others if other and other != name]
        imports[module.file] = {modules[other].file for other in used}
        if name and name[0] not in order:
            yield f"{module.file}: add `{name[0]}` to the table of modules in docs/architecture.md"
        elif name:
            for later in sorted({other[0] for other in used} & set(order[order.index(name[0]) + 1 :])):
                yield f"{module.file}: `{name[0]}` imports `{later}`, which comes after it in the table of modules"
    while True:
        try:
            graphlib.TopologicalSorter(imports).prepare()
            return
        except graphlib.CycleError as error:
            circle: list[Path] = error.args[1][::-1]
            yield "these files import each other in a circle: " + " -> ".join(map(str, circle))
            imports[circle[0]].remove(circle[1])


if __name__ == "__main__":
    sys.exit("\n".join(problems()) or None)
