"""C# files as a whole: what is broken, what only the grammar cannot read, and grades."""

import pytest

from avvarre.lint import engine

FAULTY = """using Shop;
using System;

interface Priced {}

public class shop_cart {
  static public int count;
  private int Total;

  public void addItem(out int Size, int price) {
    var found = false;
    if(price>0) Total += price;
    Size = count = 1;
  }
}
"""
CLEAN = """using System;
using System.Collections.Generic;

namespace Shop {
  public class Cart {
    public event Action Changed;

    private readonly List<string> _items = new List<string>();

    public int Count => _items.Count;

    public void Add(string item) {
      if (!_items.Contains(item)) {
        _items.Add(item);
        Changed?.Invoke();
      }
    }
  }
}
"""
PATH = "Cart.cs"


def ids(result):
    return [each.rule.id for each in result.findings]


@pytest.mark.parametrize(
    "code",
    [
        "class A {\n  void F() {\n}\n",
        'class A {\n  string _a = "open;\n}\n',
        "class A {\n  void F() {\n    a = ;\n  }\n}\n",
        "class A {\n  void F() {\n    G()\n    H();\n  }\n}\n",
        "using System\n\nclass A {}\n",
        "This is a note about the cart, and not code at all.\n",
    ],
)
def test_a_syntax_error_is_found(audit, code):
    assert engine.BROKEN in ids(audit(code))


def test_what_only_the_grammar_cannot_read_is_partial(audit):
    result = audit('class A {\n  string B => $"{F("}")}";\n  void F() {\n    G([with(capacity: 1), "a": 2]);\n  }\n}\n')
    assert result.partial
    assert engine.BROKEN not in ids(result)


def test_branches_that_share_a_body_are_read(audit):
    result = audit("class Cart {\n#if X\n  void F(int a) {\n#else\n  void F() {\n#endif\n  }\n}\n")
    assert not (result.partial or result.findings)


def test_typical_faults_fail_and_idiomatic_code_has_none(audit):
    assert engine.grade(audit(FAULTY).score) == "F"
    assert not audit(CLEAN).findings


def test_microsofts_layout_is_told_once_unless_the_project_chose_it(audit, tmp_path):
    code = "class Cart\n{\n    void F()\n    {\n        G();\n    }\n}\n"
    (tmp_path / "own").mkdir()
    (tmp_path / "own/.editorconfig").write_text("[*.cs]\nindent_size = 4\ncsharp_new_line_before_open_brace = all\n")
    assert ids(audit(code)) == ["CS-FMT-01", "CS-FMT-03"]
    assert not ids(audit(code, "own/Cart.cs"))
