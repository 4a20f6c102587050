"""Small questions about the elements of a Word file's XML."""

from lxml import etree

Element = etree._Element
XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"


def name_of(element: Element) -> str:
    """Without its namespace, which differs between the strict and the transitional format."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def namespace_of(element: Element) -> str:
    """In braces, ready to stand before a name."""
    return element.tag.removesuffix(name_of(element))


def parent_of(element: Element) -> Element:
    return next(element.iterancestors())


def is_on(element: Element, attribute: str = "val", missing: bool = True) -> bool:
    value = element.get(namespace_of(element) + attribute)
    return missing if value is None else value in ("1", "true", "on")
