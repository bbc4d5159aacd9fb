dialect: sat
summary: Saturating arithmetic, with no Python.

enums:
  Bound: {cases: {low: 0, high: 1}}

types:
  Table: {parameters: {element: type, size: int}}

functions:
  is_small(TableType table): table.size <= 16
  twice_as_wide(type wide, type narrow):
    wide is IntegerType and narrow is IntegerType and wide.width == 2 * narrow.width

relations:
  twice_as_wide: be twice as wide as {0}

interfaces:
  lookup:
    summary: Reads from a table.
    members: {table: operand, keys: variadic<operand>, fallback: optional<operand>, step: optional<I32>}

traits:
  wide:
    summary: Its first operand has a byte or more.
    requires:
      width(a) >= 8: "needs at least 8 bits, but '{a}' has {width(a)}"

families:
  binary:
    vars: {T: scalar_or_vector<SignlessInteger>}
    operands: {a: T, b: T}
    results: {result: T}
    traits: [wide]
    format: "$a `,` $b attr-dict `:` type($a)"
  loud: {effects: [writes]}
  commutes: {traits: [commutative]}

ops:
  add: {family: [binary, commutes], computes: "saturated_signed(signed(a) + signed(b), width(a))"}
  div:
    family: binary
    computes: sdiv(a, b)
    requires:
      constant(b) != 0: divides by zero
  limit:
    family: binary
    attributes: {bound: Bound}
    computes: max(signed(a), signed(b)) if bound == low else min(signed(a), signed(b))
  widen:
    operands: {in: SignlessInteger}
    results: {out: SignlessInteger & twice_as_wide(in)}
    computes: signed(in)
  halves:
    operands: {word: i16}
    results: {low: i8, high: i8}
    computes: "[word, unsigned(word) >> 8]"
  total:
    operands: {numbers: vector_of<i32>}
    results: {result: i32}
    computes: sum(signed(n) for n in lanes(numbers))
  swap:
    operands: {pair: vector_of<i32>}
    results: {result: pair}
    computes: "[lanes(pair)[1], lanes(pair)[0]]"
  noisy: {family: [binary, loud], traits: [pure]}
  opaque: {family: binary, traits: [pure]}
  get:
    operands: {from: TableType, key: i32, mask: optional<AnyInteger>}
    attributes: {is_shared: UnitAttr}
    results: {result: Any}
    requires:
      - is_small(from)
      - not present(attribute("binding")): takes no binding
      - present(mask) implies mask is SignlessInteger
      - result == from.element: "must give a '{from.element}'"
      - width(mask) == 32: needs a mask of 32 bits
    effects: {reads: from, volatile: is_shared, fence: is_shared}
    implements: {lookup: {table: from, keys: key}}
  log: {operands: {value: Any}, effects: [writes]}

rules:
  - add(x, 0) -> x
  - div(x, -1) -> arith.subi(0, x)
  - limit(x, x, bound=b) -> x
  - limit(limit(x, const m, bound=low), const n, bound=low) -> limit(x, max(signed(m), signed(n)), bound=low)
  - arith.trunci(widen(x)) -> x
  - opaque(x, x) -> x
  - inexact add(add(x, const m), const n) -> add(x, m + n)

rule_sets:
  sat-to-arith:
    - div(x, y) -> arith.divsi(x, y)
    - limit(x, y, bound=low) -> arith.maxsi(x, y)
    - limit(x, y, bound=high) -> arith.minsi(x, y)
