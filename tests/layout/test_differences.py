import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog

from wirelift.layout.differences import Differences

_POINT = st.integers(0, 4)


def is_feasible(rules):
    rows = [np.eye(5)[a] - np.eye(5)[b] for a, b, *_ in rules]
    return linprog(np.zeros(5), rows, [-rule[2] for rule in rules], bounds=(None, None)).success


@given(st.lists(st.tuples(_POINT, _POINT, st.integers(-9, 9)), max_size=10))
def test_it_agrees_with_a_linear_program_and_its_reasons_suffice(rules):
    system, accepted = Differences(5), []
    for rule in rules:
        added = system.add(*rule)
        assert added == is_feasible([*accepted, rule])
        if added:
            accepted.append(rule)
        else:
            assert not is_feasible([*system.chain(rule[1], rule[0]), rule])
