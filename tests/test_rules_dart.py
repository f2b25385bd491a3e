"""Dart files as a whole: what is broken, what only the grammar cannot read, and grades."""

import pytest

from avvarre.lint import engine

FAULTY = """import 'package:money/money.dart';
import 'dart:io';

const MAX_ITEMS = 9;

class shop_cart {
  var items = [];
  String? owner = null;

  AddItem(item) {
    if (items.length == 0)
      print('First: ' + item);
    try {
      items.add(new Item(item));
    } catch (e) {}
  }
}
"""
CLEAN = """/// What a customer is about to buy.
library;

import 'dart:collection';

/// The items that a customer has chosen.
class Cart {
  Cart(this.owner);

  final String owner;
  final _items = <String>[];

  /// The items, oldest first.
  List<String> get items => UnmodifiableListView(_items);

  /// Adds [item], unless it is there already.
  void add(String item) {
    if (_items.contains(item)) return;
    _items.add(item);
  }

  @override
  String toString() => '$owner: ${_items.join(', ')}';
}
"""
PATH = "cart.dart"


def ids(result):
    return [each.rule.id for each in result.findings]


@pytest.mark.parametrize(
    "code",
    [
        "void f() {\n  if (a) {\n    b();\n}\n",
        "var a = 'open;\nvar b = 1;\n",
        "void f() {\n  a = ;\n}\n",
        "void f() {\n  a()\n  b();\n}\n",
        "void f() {\n  var a = 1\n  print(a);\n}\n",
        "void f() {\n  print('a')\n}\n",
        "class A {\n  int a = 1\n  int b = 2;\n}\n",
        "import 'a.dart'\n\nvoid f() {}\n",
        "import 'a.dart'\n\nimport 'b.dart';\n",
        "This is a note about the cart, and not code at all.\n",
    ],
)
def test_a_syntax_error_is_found(audit, code):
    assert engine.BROKEN in ids(audit(code))


@pytest.mark.parametrize(
    "code",
    [
        "class A(final int a);\n",
        "class A(\n  final int a,\n) {\n  void f() {}\n}\n",
        "class A {\n  new named(this.a);\n  factory(int a) => B('${a > 1 ? '}' : r'\\'}');\n}\n",
        "void f() {\n  done:\n  {\n    break done;\n  }\n}\n",
    ],
)
def test_what_only_the_grammar_cannot_read_is_partial(audit, code):
    result = audit(code)
    assert result.partial
    assert engine.BROKEN not in ids(result)


def test_newer_syntax_that_is_common_is_read(audit):
    code = "library;\n\nvar a = [?b, g(c: .center)];\nvar d = switch (e) {\n  Done() => 1,\n  _ => 2,\n};\n"
    assert not audit(code).partial


def test_typical_faults_fail_and_idiomatic_code_has_none(audit):
    assert engine.grade(audit(FAULTY).score) == "F"
    assert not audit(CLEAN, "lib/cart.dart").findings


def test_a_projects_opposite_lints_are_respected(audit, tmp_path):
    code = "import 'package:shop/a.dart';\n\nvoid main() {\n  int a = 1;\n}\n"
    (tmp_path / "pubspec.yaml").write_text("name: shop\n")
    assert ids(audit(code, "lib/main.dart")) == ["DT-IMP-09", "DT-TYPE-02"]
    lints = "linter:\n  rules:\n    - always_specify_types\n    - always_use_package_imports\n"
    (tmp_path / "analysis_options.yaml").write_text(lints)
    assert not ids(audit(code, "lib/main.dart"))
