# What `--canonicalize` makes of comparisons, boolean logic and choices.
rules:
  - IEqual(x, x) -> true
  - INotEqual(x, x) -> false
  - SLessThan(x, x) -> false
  - SLessThanEqual(x, x) -> true
  - SGreaterThan(x, x) -> false
  - SGreaterThanEqual(x, x) -> true
  - ULessThan(x, x) -> false
  - ULessThanEqual(x, x) -> true
  - UGreaterThan(x, x) -> false
  - UGreaterThanEqual(x, x) -> true

  - LogicalAnd(x, false) -> false
  - LogicalAnd(x, true) -> x
  - LogicalAnd(x, x) -> x
  - LogicalOr(x, false) -> x
  - LogicalOr(x, true) -> true
  - LogicalOr(x, x) -> x
  - LogicalEqual(x, true) -> x
  - LogicalEqual(x, x) -> true
  - LogicalEqual(x, false) -> LogicalNot(x)
  - LogicalNotEqual(x, false) -> x
  - LogicalNotEqual(x, x) -> false

  - LogicalNot(LogicalNot(x)) -> x
  - LogicalNot(IEqual(x, y)) -> INotEqual(x, y)
  - LogicalNot(INotEqual(x, y)) -> IEqual(x, y)
  - LogicalNot(SLessThan(x, y)) -> SGreaterThanEqual(x, y)
  - LogicalNot(SLessThanEqual(x, y)) -> SGreaterThan(x, y)
  - LogicalNot(SGreaterThan(x, y)) -> SLessThanEqual(x, y)
  - LogicalNot(SGreaterThanEqual(x, y)) -> SLessThan(x, y)
  - LogicalNot(ULessThan(x, y)) -> UGreaterThanEqual(x, y)
  - LogicalNot(ULessThanEqual(x, y)) -> UGreaterThan(x, y)
  - LogicalNot(UGreaterThan(x, y)) -> ULessThanEqual(x, y)
  - LogicalNot(UGreaterThanEqual(x, y)) -> ULessThan(x, y)
  - LogicalNot(LogicalEqual(x, y)) -> LogicalNotEqual(x, y)
  - LogicalNot(LogicalNotEqual(x, y)) -> LogicalEqual(x, y)
  - LogicalNot(FOrdEqual(x, y)) -> FUnordNotEqual(x, y)
  - LogicalNot(FUnordNotEqual(x, y)) -> FOrdEqual(x, y)

  - Select(true, x, y) -> x
  - Select(false, x, y) -> y
  - Select(c, x, x) -> x
  - Select(c, true, false) -> c
  - Select(LogicalNot(c), x, y) -> Select(c, y, x)
  - CopyObject(x) -> x
