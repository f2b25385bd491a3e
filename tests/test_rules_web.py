"""CSS and HTML files as a whole: what is broken, what is a template or new syntax, and grades."""

import pytest

from avvarre.lint import engine

FAULTY_CSS = """@import url("http://fonts.example.org/a.css");
#cart, ul.cart_items{
    color:#FFFFFF !important;
    margin: 0px .5em
}
"""
CLEAN_CSS = """.cart {
  color: #123;
  margin: 0 0.5em;

  &:hover {
    font-family: 'Open Sans', sans-serif;
  }
}

@container (width > 30em) {
  .cart-item {
    background: url(data:image/png;base64,AA//);
  }
}
"""
FAULTY_HTML = """<html>
<head><script type="text/javascript" src="http://example.org/a.js"></script></head>
<BODY>
<div id="cartBox" style='color: red' onclick="pay()"><center>&copy; Shop</center></div>
<img src="cart.png">
</BODY>
</html>
"""
CLEAN_HTML = """<!DOCTYPE html>
<meta charset="utf-8">
<title>Cart</title>
<ul id="cart-items">
  <li><img src="tea.png" alt="Tea">
  <li>Bread &amp; butter
</ul>
"""


def ids(result):
    return [each.rule.id for each in result.findings]


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("a.css", "a {\n  top: 0;\n\nb {}\n"),
        ("a.css", "a {\n  content: 'open;\n}\n"),
        ("a.css", "a {\n  top: ;\n}\n"),
        ("a.css", "a {\n  top: 0\n  left: 0;\n}\n"),
        ("a.css", "a {\n  top 0;\n}\n"),
        ("a.css", "a {} /* open\n"),
        ("a.css", "This is a note about the cart.\n"),
        ("a.html", '<div class="a"\n<p>A</p>\n'),
        ("a.html", '<a href="a>A</a>\n<p class="b">B</p>\n'),
        ("a.html", '<a href="a>A</a>\n'),
        ("a.html", "<p>A</p>\n<!-- open\n"),
        ("a.html", "<script>\nf();\n"),
    ],
)
def test_a_syntax_error_is_found(audit, path, code):
    assert engine.BROKEN in ids(audit(code, path))


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("a.css", "@layer a, b;\n\na {\n  --none: ;\n  top: if(media(print): 0; else: 1em);\n}\n"),
        ("a.css", "@tailwind base;\n\n.md\\:a {\n  @apply p-2 hover:p-4;\n}\n"),
        ("a.css", "a {\n  color: {{ ink }};\n}\n"),
        ("a.html", '{% extends "a.html" %}\n<a href="{% url "a" %}" {% if a > 1 %}hidden{% endif %}>A</a>\n'),
        ("a.html", '{{define "top"}}\n<html>\n<head>{{template "head" .}}</head>\n<body>\n{{end}}\n'),
        ("a.html", '@if (a < b) {\n  <app-row [rowId]="a > 1" (picked)="pick()" #myRow />\n} @else {\n  A\n}\n'),
        ("a.html", '<MyRow v-if="a < b" :Key="a" @click="pick">{{ a <b ? 1 : 2 }}</MyRow>\n'),
        ("a.html", "<% if a %><b><% else %><i><% end %>\n"),
        ("a.html", "<textarea>if (a < b && c > d) {}</textarea>\n"),
        ("a.html", "</main>\n</body>\n</html>\n"),
    ],
)
def test_templates_fragments_and_new_syntax_have_no_findings(audit, path, code):
    result = audit(code, path)
    assert not ids(result)
    assert not result.partial or "{{ ink }}" in code


@pytest.mark.parametrize(
    ("path", "faulty", "clean"), [("a.css", FAULTY_CSS, CLEAN_CSS), ("a.html", FAULTY_HTML, CLEAN_HTML)]
)
def test_typical_faults_fail_and_idiomatic_code_has_none(audit, path, faulty, clean):
    assert engine.grade(audit(faulty, path).score) in "DF"
    assert not ids(audit(clean, path))
