"""Swift files as a whole: what is broken, what only the grammar cannot read, and grades."""

import pytest

from avvarre.lint import engine

FAULTY = """import UIKit
import Foundation

let MAX_ITEMS = 9;

public class shop_cart {
  var items: Array<String> = []

  func AddItem(data: Data) -> Void {
    let item = try! decode(data)
    if (items.isEmpty) {
      items.append(item.name!)
    }
  }
}
"""
CLEAN = """import Foundation

/// The items that a customer has chosen.
public struct Cart {
  private var items: [String] = []

  /// Adds an item, unless it is there already.
  ///
  /// - Parameter item: The name of the item.
  public mutating func add(_ item: String) {
    guard !items.contains(item) else { return }
    items.append(item)
  }
}
"""
PATH = "Cart.swift"


def ids(result):
    return [each.rule.id for each in result.findings]


@pytest.mark.parametrize(
    "code",
    [
        "func f() {\n  if a {\n    b()\n}\n",
        'let a = "open\nlet b = 1\n',
        "func f() {\n  a = ;\n}\n",
        "func f() {\n  let a =\n}\n",
        "f(a, b\n",
        "This is a note about the cart, and not code at all.\n",
    ],
)
def test_a_syntax_error_is_found(audit, code):
    assert engine.BROKEN in ids(audit(code))


@pytest.mark.parametrize(
    "code",
    [
        'let a = "\\(f("}"))"\n',
        'let a = #"\\(" /* "#\n/* /* { */ " */\n',
        'let a = /[("]+/\n',
        'let a = """\n  " \\(f(1)) {\n  """\n',
    ],
)
def test_what_only_the_grammar_cannot_read_is_partial(audit, code):
    result = audit(code + "var b: [3 of Int]\n")
    assert result.partial
    assert engine.BROKEN not in ids(result)


def test_typical_faults_fail_and_idiomatic_code_has_none(audit):
    assert engine.grade(audit(FAULTY).score) in "DF"
    assert not audit(CLEAN).findings
