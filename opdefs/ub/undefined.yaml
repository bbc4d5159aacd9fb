summary: Values and places about which a program promises nothing.

attributes:
  Poison: {summary: A value that makes whatever depends on it undefined.}

ops:
  poison:
    summary: A value that may be anything, and must not decide what the program does.
    attributes: {value: "PoisonAttr = PoisonAttr()"}
    results: {result: Any}
    traits: [pure, undefined]
    format: "attr-dict (` ` `<` $value^ `>`)? `:` type($result)"
  unreachable:
    summary: Promises that control never gets here.
    traits: [terminator]
    effects: [volatile]
    format: attr-dict
