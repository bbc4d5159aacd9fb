# What `--canonicalize` makes of integer arithmetic and bit ops. `generate --prove` proves each.
rules:
  - IAdd(x, 0) -> x
  - IAdd(ISub(x, y), y) -> x
  - IAdd(x, SNegate(y)) -> ISub(x, y)
  - IAdd(IAdd(x, const a), const b) -> IAdd(x, a + b)
  - IAdd(ISub(x, const a), const b) -> IAdd(x, b - a)
  - IAdd(ISub(const a, x), const b) -> ISub(a + b, x)
  - ISub(x, 0) -> x
  - ISub(x, x) -> 0
  - ISub(0, x) -> SNegate(x)
  - ISub(IAdd(x, y), y) -> x
  - ISub(x, ISub(x, y)) -> y
  - ISub(x, SNegate(y)) -> IAdd(x, y)
  - ISub(IAdd(x, const a), const b) -> IAdd(x, a - b)
  - ISub(ISub(x, const a), const b) -> ISub(x, a + b)
  - ISub(ISub(const a, x), const b) -> ISub(a - b, x)
  - ISub(const a, IAdd(x, const b)) -> ISub(a - b, x)
  - ISub(const a, ISub(x, const b)) -> ISub(a + b, x)
  - ISub(const a, ISub(const b, x)) -> IAdd(x, a - b)
  - IMul(x, 0) -> 0
  - IMul(x, 1) -> x
  - IMul(x, -1) -> SNegate(x)
  - IMul(IMul(x, const a), const b) -> IMul(x, a * b)
  - IMul(SNegate(x), const a) -> IMul(x, -a)
  - SNegate(SNegate(x)) -> x
  - SNegate(IMul(x, const a)) -> IMul(x, -a)
  - SNegate(IAdd(x, const a)) -> ISub(-a, x)
  - SNegate(ISub(x, y)) -> ISub(y, x)

  - UDiv(x, 1) -> x
  - UDiv(0, x) -> 0
  - UDiv(x, const n) -> ShiftRightLogical(x, trailing_zeros(n)) if is_power_of_two(n)
  - SDiv(x, 1) -> x
  - SDiv(0, x) -> 0
  - UMod(x, 1) -> 0
  - UMod(0, x) -> 0
  - UMod(x, const n) -> BitwiseAnd(x, n - 1) if is_power_of_two(n)
  - SRem(x, 1) -> 0
  - SMod(x, 1) -> 0

  - BitwiseAnd(x, 0) -> 0
  - BitwiseAnd(x, -1) -> x
  - BitwiseAnd(x, x) -> x
  - BitwiseAnd(BitwiseAnd(x, const a), const b) -> BitwiseAnd(x, a & b)
  - BitwiseAnd(BitwiseOr(x, const a), const b) -> BitwiseAnd(x, b) if a & b == 0
  - BitwiseAnd(BitwiseOr(x, const a), const b) -> b if a & b == b
  - BitwiseAnd(ShiftLeftLogical(x, const n), const m) -> 0 if lshr(m, n) == 0
  - BitwiseAnd(ShiftRightLogical(x, const n), const m) -> 0 if shl(m, n) == 0
  - BitwiseAnd(ShiftRightLogical(x, const n), const m) -> ShiftRightLogical(x, n) if shl(~m, n) == 0
  - BitwiseAnd(x, Not(x)) -> 0
  - BitwiseOr(x, 0) -> x
  - BitwiseOr(x, -1) -> -1
  - BitwiseOr(x, x) -> x
  - BitwiseOr(BitwiseOr(x, const a), const b) -> BitwiseOr(x, a | b)
  - BitwiseXor(x, 0) -> x
  - BitwiseXor(x, x) -> 0
  - BitwiseXor(BitwiseXor(x, y), y) -> x
  - BitwiseXor(BitwiseXor(x, const a), const b) -> BitwiseXor(x, a ^ b)
  - Not(Not(x)) -> x
  - BitReverse(BitReverse(x)) -> x

  - ShiftLeftLogical(x, 0) -> x
  - ShiftRightLogical(x, 0) -> x
  - ShiftRightArithmetic(x, 0) -> x
  - ShiftLeftLogical(0, n) -> 0
  - ShiftRightLogical(0, n) -> 0
  - ShiftRightArithmetic(0, n) -> 0

  # Where the two differ in signedness, a cast remains.
  - IAdd(x, 0) -> Bitcast(x)
  - IMul(x, 1) -> Bitcast(x)

  - GL.SMin(x, x) -> x
  - GL.SMax(x, x) -> x
  - GL.UMin(x, x) -> x
  - GL.UMax(x, x) -> x
