"""The public Rust API, from the pages that `cargo doc` has written.

The library re-exports other crates, and only its pages show those items as its users see them.
"""

import html
import re
from collections.abc import Iterator
from pathlib import Path

HEADER = re.compile(
    r'<section id="(?P<id>[^"]*)" class="(?P<kind>[^"]*)">.*?'
    r'<h(?P<level>[34]) class="code-header">(?P<code>.*?)</h[34]>'
    r'|<span id="(?:structfield|variant)\.[^"]*" class="[^"]*section-header">.*?'
    r"<code>(?P<field>.*?)</code>",
    re.DOTALL,
)
# Blanket implementations follow from the others, and implementors are listed on their own pages.
UNLISTED = re.compile(r'<h2 id="(?:blanket-implementations|implementors|deref-methods[^"]*)"')
# What the compiler derives, but a program cannot name.
UNSTABLE = re.compile(r"\b(Freeze|StructuralPartialEq|UnsafeUnpin|(Ref)?UnwindSafe|Unpin) for")


def plain(markup: str) -> str:
    markup = re.sub(r'<a href="#" class="tooltip".*?</a>|<summary.*?</summary>', "", markup)
    text = html.unescape(re.sub(r"<[^>]*>", "", markup.replace("<div", " <div")))
    text = re.sub(r"\s+", " ", text.replace("(/* private fields */)", "")).strip(" ;")
    return re.sub(r"(?<=[(<]) |,? (?=\))|,(?= }|;?$)", "", text)


def signatures(page: str) -> Iterator[tuple[str, str]]:
    """Each signature as markup, with that of the `impl` that it stands in."""
    declaration = re.findall(r'<pre class="rust item-decl"><code>(.*?)</code>', page, re.DOTALL)[0]
    # What can grow is listed member by member.
    head, brace, members = declaration.partition("{")
    is_closed = brace and "non_exhaustive" not in head and "private fields" not in members
    whole = declaration if is_closed and "pub trait" not in head else head
    # A trait that gains a required method breaks those who implement it.
    required = sorted(set(re.findall(r'<section id="tymethod\.(\w+)"', page)))
    yield "", whole + "".join(f" +{name}" for name in required)
    block = ""
    for found in HEADER.finditer(UNLISTED.split(page)[0]):
        if found["field"]:
            yield "", found["field"]
        elif found["kind"] == "impl":
            block = found["code"]
            if " for " in plain(block):
                yield "", block
        elif "trait-impl" not in found["kind"] or "associatedtype" in found["kind"]:
            yield block, found["code"]


def items(folder: Path) -> Iterator[str]:
    for path in folder.rglob("*.*.html"):
        page = path.read_text(encoding="utf-8")
        if "item-decl" in page:
            item = "::".join([*path.parent.relative_to(folder).parts, path.stem.split(".")[1]])
            for block, markup in signatures(page):
                if not UNSTABLE.search(plain(markup)):
                    yield " | ".join(filter(None, [item, plain(block), plain(markup)]))
