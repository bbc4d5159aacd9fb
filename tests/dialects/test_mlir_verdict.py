"""`verify` agrees with mlir-opt on valid files of MLIR's in which one thing was changed."""

import collections

from support.mlir_verdict.compare import CRASHED, REFUSED, refused_share, verdicts
from support.mlir_verdict.samples import DIALECTS, samples_in, source_files


def test_we_refuse_what_mlir_refuses():
    found = list(verdicts(samples_in(source_files()), DIALECTS, count=4, seed=0))
    counts = collections.Counter(verdict.outcome for verdict in found)
    assert [verdict.fault for verdict in found if verdict.outcome == CRASHED] == []
    assert counts[REFUSED] > 50
    assert refused_share(counts) >= 0.3
