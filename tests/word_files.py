"""Makes small Word files, and reads them back without the product's own reader."""

import io
import zipfile

import docx
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from lxml import etree

NAMESPACES = nsdecls("w", "m", "r") + ' xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
EARLIER = 'w:author="Sara" w:date="2020-01-01T00:00:00Z"'


def r(text, properties=""):
    return f'<w:r><w:rPr>{properties}<w:rtl/></w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def field(instruction, result):
    begin, separate, end = (f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "separate", "end"))
    return f"{begin}<w:r><w:instrText>{instruction}</w:instrText></w:r>{separate}{result}{end}"


def word_file(*paragraphs, styles=(), settings=()):
    document = docx.Document()
    document.styles.add_style("Source Code", 1).style_id = "a7"
    for root, elements in ((document.styles.element, styles), (document.settings.element, settings)):
        root.extend(parse_xml(f"<all {NAMESPACES}>{''.join(elements)}</all>"))
    for paragraph in paragraphs:
        document.element.body[-1].addprevious(parse_xml(f"<w:p {NAMESPACES}>{paragraph}</w:p>"))
    document.save(content := io.BytesIO())
    return content.getvalue()


def parts(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def packed(parts):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return content.getvalue()


def letters(content, rejecting=False):
    """Each character of the body with its formatting, once our revisions are accepted or rejected."""
    found = []
    for each in etree.fromstring(parts(content)["word/document.xml"]).iter(*map(qn, ("w:t", "w:delText"))):
        revisions = {(up.tag, up.get(qn("w:author"))) for up in each.iterancestors(qn("w:ins"), qn("w:del"))}
        if (qn("w:ins" if rejecting else "w:del"), "Nimfasele") not in revisions:
            style = {child.tag for child in each.getparent().iterfind(qn("w:rPr") + "/*")}
            found += [(letter, style, {one for one in revisions if one[1] == "Sara"}) for letter in each.text or ""]
    return found


def text_of(content, rejecting=False):
    return "".join(letter for letter, _, _ in letters(content, rejecting))


def latin(text, properties=""):
    return r(text, properties).replace("<w:rtl/>", "")


def revisions(content):
    """Our deletions and insertions in the body, in order."""
    body = etree.fromstring(parts(content)["word/document.xml"])
    ours = (each for each in body.iter(qn("w:del"), qn("w:ins")) if each.get(qn("w:author")) == "Nimfasele")
    return [(etree.QName(each).localname, "".join(each.itertext())) for each in ours]
