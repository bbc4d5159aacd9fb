# What `--canonicalize` makes of arithmetic. `generate --prove` proves each.
rules:
  - addi(x, 0) -> x
  - addi(subi(x, y), y) -> x
  - addi(addi(x, const a), const b) -> addi(x, a + b)
  - subi(x, 0) -> x
  - subi(x, x) -> 0
  - subi(addi(x, y), y) -> x
  - muli(x, 0) -> 0
  - muli(x, 1) -> x
  - muli(muli(x, const a), const b) -> muli(x, a * b)
  - divui(x, 1) -> x
  - divsi(x, 1) -> x
  - ceildivui(x, 1) -> x
  - ceildivsi(x, 1) -> x
  - floordivsi(x, 1) -> x
  - remui(x, 1) -> 0
  - remsi(x, 1) -> 0

  - andi(x, 0) -> 0
  - andi(x, -1) -> x
  - andi(x, x) -> x
  - ori(x, 0) -> x
  - ori(x, -1) -> -1
  - ori(x, x) -> x
  - xori(x, 0) -> x
  - xori(x, x) -> 0
  - shli(x, 0) -> x
  - shrsi(x, 0) -> x
  - shrui(x, 0) -> x
  - minsi(x, x) -> x
  - maxsi(x, x) -> x
  - minui(x, x) -> x
  - maxui(x, x) -> x

  - cmpi(x, x, predicate=p) -> p in [eq, sle, sge, ule, uge]
  - select(true, x, y) -> x
  - select(false, x, y) -> y
  - select(c, x, x) -> x
  - select(c, true, false) -> c

  - addf(x, -0.0) -> x
  - inexact addf(x, 0.0) -> x # -0 + 0 is 0
  - subf(x, 0.0) -> x
  - mulf(x, 1.0) -> x
  - divf(x, 1.0) -> x
  - negf(negf(x)) -> x
  - bitcast(x) -> x
  - bitcast(bitcast(x)) -> x
