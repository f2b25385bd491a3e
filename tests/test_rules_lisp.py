"""Lisp files as a whole: what is broken, what only looks so, and grades."""

import pytest

from avvarre.lint import engine

FAULTY = """(defvar total 0)
(defconstant unit "gram")
(defun addItem ( item )
    (if (eq item 1)
        (ignore-errors (eval item)))
)
"""
CLEAN = """;;;; What a customer is about to buy.

(in-package #:shop)

(defvar *items* '()
  "The current cart.")

(defun total (items)
  "Return the price of ITEMS."
  (loop for item in items
        when (plusp (price item))
          sum (price item)))
"""
PATH = "cart.lisp"


def ids(result):
    return [each.rule.id for each in result.findings]


@pytest.mark.parametrize("code", ["(f (g)\n", "(f))\n", '(f "open)\n', "#| open\n", "This is a note about the cart.\n"])
def test_a_syntax_error_is_found(audit, code):
    assert engine.BROKEN in ids(audit(code))


@pytest.mark.parametrize(
    "code",
    [
        '(f #\\( #\\" #\\; #\\| |a (b| a\\(b)\n',
        '#| a ( #| b |# " |#\n(format t "~{~a~^, ~}~/f/ ~")\n',
        "#+(or) (loop :named a :for b :being :the :hash-keys :of c)\n",
        '(f #2a((1) (2)) #p"a" #1=(a . #1#) `(,@a ,.b) #:c)\n',
    ],
)
def test_the_reader_s_odd_corners_are_read_in_full(audit, code):
    result = audit(code)
    assert not result.partial
    assert engine.BROKEN not in ids(result)


def test_a_file_with_its_own_reader_macros_is_only_partial(audit):
    result = audit("(in-readtable :shop)\n(f #/a(/)\n")
    assert result.partial
    assert engine.BROKEN not in ids(result)


def test_a_package_may_replace_defconstant(audit, tmp_path):
    code = '(defconstant +unit+ "gram")\n'
    assert ids(audit(code)) == ["LISP-DEF-01"]
    (tmp_path / "package.lisp").write_text("(defpackage #:shop (:shadow #:defconstant))\n")
    assert not ids(audit(code))


def test_typical_faults_fail_and_idiomatic_code_has_none(audit):
    assert engine.grade(audit(FAULTY).score) == "F"
    assert not ids(audit(CLEAN))
