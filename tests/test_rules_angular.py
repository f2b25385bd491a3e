"""Angular files as a whole: which guide applies, at which version, and grades."""

import pytest

from avvarre.lint import engine

FAULTY = """import {Component, EventEmitter, Output} from '@angular/core';

@Component({
  selector: 'cart',
  template: `<p [ngClass]="kind" (click)="onClick()"></p>`,
})
export class CartView {
  constructor(private readonly till: Till) {}

  ngOnInit() {}

  @Output() change = new EventEmitter<void>();
  @Output() onPaid = new EventEmitter<void>();
}
"""
CLEAN = """import {Component, inject, input, output} from '@angular/core';

/** Shows what a customer is about to buy. */
@Component({
  selector: 'app-cart',
  template: `<p [class.empty]="!total()" (click)="paid.emit()"></p>`,
})
export class Cart {
  protected readonly till = inject(Till);
  readonly total = input(0);
  readonly paid = output();
}
"""


def ids(result):
    return [each.rule.id for each in result.findings if each.rule.language == "angular"]


def test_typical_faults_fail_and_idiomatic_code_has_none(audit):
    assert engine.grade(audit(FAULTY, "cartView.ts").score) in "DF"
    assert not audit(CLEAN, "cart.ts").findings


@pytest.mark.parametrize(("version", "is_asked"), [("~13.3.0", False), ("^14.0.0", True)])
def test_inject_is_asked_for_only_where_angular_has_it(audit, tmp_path, version, is_asked):
    (tmp_path / "package.json").write_text(f'{{"dependencies": {{"@angular/core": "{version}"}}}}')
    assert ("ANG-DI-01" in ids(audit(FAULTY, "src/app/cart-view.ts"))) == is_asked


def test_neither_guide_judges_the_other_angular(audit):
    legacy = "angular.module('shop').service('$cart', Cart);\n"
    assert ids(audit(FAULTY.replace("@angular/core", "ng-metadata") + legacy, "a.ts")) == ["ANG-JS-02", "ANG-JS-06"]
    assert not ids(audit(CLEAN + legacy, "cart.ts"))


def test_a_template_is_known_by_its_bindings(audit):
    assert ids(audit('<p [ngClass]="kind"></p>\n', "cart.html")) == ["ANG-TPL-01"]
