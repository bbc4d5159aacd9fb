"""`verify` agrees with mlir-opt on valid examples in which one thing was changed."""

import collections

from support.mlir_verdict.compare import ACCEPTED, REFUSED, TOO_LAX, refused_share, verdicts
from support.mlir_verdict.samples import DIALECTS, own_files, samples_in


def test_we_accept_what_mlir_accepts_and_refuse_what_it_refuses():
    found = list(verdicts(samples_in(own_files()), DIALECTS, count=4, seed=0))
    counts = collections.Counter(verdict.outcome for verdict in found)
    assert [each.fault for each in found if each.outcome not in (ACCEPTED, REFUSED, TOO_LAX)] == []
    assert min(counts[ACCEPTED], counts[REFUSED]) > 100
    assert refused_share(counts) >= 0.95
